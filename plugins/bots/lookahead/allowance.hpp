// How much a bot that looks ahead may think. It must not watch a clock, so it counts "effort": an
// estimate of its time, in about nanoseconds, that is the same on every machine.
#pragma once

#include <algorithm>
#include <arena/bot.hpp>
#include <cstdint>

namespace lookahead {

// About the most turns that the game can still last. A game may overstate it by far.
inline std::int64_t turns_left(arena::Turn& turn) {
  const arena_turn& raw = *turn.raw();
  const std::int64_t first = raw.history[0].count;
  const std::int64_t second = raw.history[1].count;
  const bool in_rounds = (raw.rules->flags & ARENA_ROUNDS) != 0;
  return raw.shape->max_turns - (in_rounds ? std::max(first, second) : first + second);
}

// Shares out one game's effort among its moves. All of it grows with the work budget.
class Allowance {
 public:
  explicit Allowance(arena::Turn& turn)
      : most_(effort_per_work * std::clamp(turn.work_budget(), least_work, most_work)),
        even_share_(most_ * full_moves / turn.raw()->shape->max_turns),
        reserve_(most_ * full_moves) {}

  void begin_move(const arena::Turn& turn) {
    reserve_ -= std::clamp<std::int64_t>(granted_ - left_ - even_share_, 0, reserve_);
    // The even share lasts for the longest game. The reserve is for a game that turns out far
    // shorter, and is drawn more slowly as the game goes on.
    granted_ = std::min(most_, even_share_ + reserve_ / (full_moves / 2 + turn.moves_made()));
    left_ = granted_;
  }

  void spend(std::int64_t effort) { left_ -= effort; }
  std::int64_t left() const { return left_; }

 private:
  // With the default budget: 16 ms a move and 2.6 s a game, where 100 ms and 10 s are allowed.
  static constexpr std::int64_t effort_per_work = 1600;
  static constexpr std::int64_t full_moves = 80;
  static constexpr std::int64_t least_work = 100;  // so that a budget of 1 buys a whole playout
  static constexpr std::int64_t most_work = 1'000'000'000'000;  // so that nothing overflows

  std::int64_t most_;  // for one move
  std::int64_t even_share_;
  std::int64_t reserve_;
  std::int64_t granted_ = 0;
  std::int64_t left_ = 0;
};

}  // namespace lookahead
