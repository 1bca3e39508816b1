// What the prisoner's dilemma bots share. They all go by the moves that took effect, so under noise
// a flipped move, their own too, counts as if it had been meant.
#pragma once

#include <arena/bot.hpp>

namespace dilemma {

inline constexpr arena::Move cooperate = 0;
inline constexpr arena::Move defect = 1;

// The game takes any four numbers. It is a dilemma if each of these is more than the next.
struct Payoffs {
  double temptation;  // for defecting against a cooperator
  double reward;      // for both cooperating
  double punishment;  // for both defecting
  double sucker;      // for cooperating against a defector
};

inline Payoffs payoffs_of(const arena::Turn& turn) {
  const auto given = turn.game_settings().list<double>("payoffs");
  if (given.size() != 4) return {5, 3, 1, 0};  // somebody else's game of the same name
  return {given[0], given[1], given[2], given[3]};
}

inline arena::Move cooperate_with_chance(double chance, arena::Turn& turn) {
  return turn.random().fraction() < chance ? cooperate : defect;
}

}  // namespace dilemma
