// For this folder alone, which keeps the JSON library to itself.
#pragma once

#include <nlohmann/json.hpp>

#include "engine/contest/standings.hpp"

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

}  // namespace arena::views
