// How the opponent in a check finds its moves. It needs only the rules, so it works in any game.
#pragma once

#include "engine/sim/position.hpp"

namespace arena::admission {

enum class Aim { win, lose, long_game };

struct LookAhead {
  int seat = 0;
  int rival = 1;  // the seat against which it wants to win or lose
  Aim aim = Aim::win;
  std::int64_t turns = 0;  // how many it may try
  int horizon = 0;         // how many turns a random game may last
};

// Returns a move for that seat, by Monte Carlo tree search. The search sees all secrets, and
// assumes that all other seats play for the rival. `chosen` has the moves of those that also move
// now.
sim::Move look_ahead(const sim::Position& position, const sim::Moves& chosen, const LookAhead& plan,
                     arena_random& stream);

}  // namespace arena::admission
