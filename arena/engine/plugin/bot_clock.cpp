#include "engine/plugin/bot_clock.hpp"

namespace arena::plugin {

Duration BotClock::time_left(std::int64_t move, int speed) {
  read(move);
  const auto move_limit = limits().of_move(move);
  // The game's reserve is for the later moves of a bot that has used all that it was offered.
  const auto game_limit =
      limits().game - limits().game / 20 + (move - 1) * message_overhead_per_move;
  const auto limit = std::min(move_limit - move_limit / 50, game_limit - speed * earlier_moves_);
  return std::max(limit - speed * elapsed_, Duration());
}

void BotClock::begin_move(std::int64_t move) {
  (move_ == 0 ? loading_ : earlier_moves_) += std::exchange(elapsed_, {});
  move_ = move;
  readings_ = 0;
  measured_ = estimate_ = {};
  // Two readings then differ even in microseconds, and a bot can divide by the difference.
  step_ = std::chrono::microseconds(1);
  earlier_moves_ += source_->begin_move(move, earlier_moves_) * limits().unit();
}

void BotClock::correct() {
  const auto correction = source_->correction(readings_, estimate_);
  if (!correction) return;
  const auto passed = correction->units * limits().unit();
  measured_ += passed;
  step_ = std::max(passed / correction->gap, Duration(1));
  // The clock aims to be a little ahead, because one that is behind could cost a bot the game.
  estimate_ = measured_ + source_->allowed_lead(measured_) / 2;
}

}  // namespace arena::plugin
