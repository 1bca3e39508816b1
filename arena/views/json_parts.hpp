// For this folder alone, which keeps the JSON library to itself.
#pragma once

#include <nlohmann/json.hpp>

#include "engine/runner/match.hpp"
#include "engine/store/setup.hpp"

namespace arena::views {

using Json = nlohmann::ordered_json;

// All ASCII, so that no name can drive a terminal that shows it.
inline std::string encoded(const Json& json) {
  return json.dump(2, ' ', true, Json::error_handler_t::replace);
}

inline std::string document(const Json& json) { return encoded(json) + "\n"; }

inline Json tally_json(const std::string& name, const contest::Tally& tally) {
  return {{"name", name},           {"wins", tally.wins},         {"draws", tally.draws},
          {"losses", tally.losses}, {"forfeits", tally.forfeits}, {"score", tally.score}};
}

inline double seconds_in(Duration time) { return std::chrono::duration<double>(time).count(); }

Json finding_json(const store::Finding& finding);
Json match_json(const runner::MatchResult& match);

}  // namespace arena::views
