// The parts of a match's result that both `arena match` and `arena play` print.
#pragma once

#include "engine/runner/match.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::views {

// Tables of each side's games and rounds, followed by each side's first forfeit.
std::string tallies_text(const runner::MatchResult& match, const Palette& palette);

Json match_json(const runner::MatchResult& match);

}  // namespace arena::views
