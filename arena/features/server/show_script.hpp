// Chooses what the projector shows of one round of the finals: which matches, and a game of each.
#pragma once

#include "features/server/finals.hpp"

namespace arena::server {

struct ShownMatch {
  Json names;              // in the order of their seeds, which says nothing of the result
  Json result;             // the Tie of web/types.js
  Bytes replay{};          // of its most telling game; null if the contest records no moves
  std::int64_t steps = 0;  // of that replay
};

// Returns the index of the game that says most about a match. That is a game with the match's own
// outcome, and if possible without a forfeit. Among those it is the longest one, or the one with
// the most usual lead if scores decide. `leader` has won the match, unless it `is_level`.
std::size_t most_telling(std::span<const store::StoredGame> games, contest::EntrantId leader,
                         bool is_level, contest::Ranking ranking);

// Returns the matches in the order in which they are shown. The round must have been played.
std::vector<ShownMatch> matches_to_show(const Finals::Progress& finals, std::int64_t round);

}  // namespace arena::server
