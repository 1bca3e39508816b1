#pragma once

#include "engine/contest/slot.hpp"
#include "engine/sim/heat.hpp"

namespace arena::test {

// A game that nobody has played. `scores` are by member, and not by seat.
inline sim::GameRecord made_up_game(const contest::Slot& slot,
                                    const std::vector<sim::Score>& scores) {
  sim::GameRecord game(slot.seats());
  for (int seat = 0; seat < slot.seats(); ++seat) game.scores[seat] = scores[slot.member_at(seat)];
  for (int seat = 0; seat < slot.seats(); ++seat)
    game.results[seat] = sim::result_of(game.scores, seat);
  return game;
}

}  // namespace arena::test
