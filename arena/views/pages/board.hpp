#pragma once

#include "engine/store/summary.hpp"
#include "views/json.hpp"

namespace arena::views {

// What an unfinished last stage has been ranked by, if that is not its totals.
struct Averages {
  bool are_expected = false;  // over all games, and not only over those so far
  std::map<contest::EntrantId, double> by_entrant{};  // of those that have played in that stage
};

// Returns the Board of web/types.js: the standings and the stages. The contest may be unfinished.
Json board_json(const store::Summary& summary, const Averages& averages = {});

// Returns the Tie of web/types.js.
Json tie_json(const store::Setup& setup, const contest::Pairing& tie);

}  // namespace arena::views
