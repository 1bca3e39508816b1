// Chooses the games that a verification plays again. The others are only retraced.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/store/results.hpp"

namespace arena::verification {

// Each list has indices of games, and no game is in two lists.
struct GamesToPlay {
  // Each half is played as a run would play it. A bot that has learnt from the other games in its
  // worker must not meet the same ones again, so the games are split at random.
  std::array<std::vector<std::size_t>, 2> halves;
  // These find a bot that cheats among any neighbours: one game of each bot that may share.
  std::vector<std::size_t> solo;
};

// Without `may_share`, every game of a bot that may have shared a worker in the run is chosen.
GamesToPlay choose_games_to_play(const referee::Terms& terms,
                                 std::span<const store::StoredGame> games, bool may_share);

}  // namespace arena::verification
