#pragma once

#include "engine/plugin/clock_source.hpp"

namespace arena::plugin {

// The CPU time of one seat of one game, as its bot sees it. Each reading advances it by a step, and
// each correction sets the step so that it keeps pace. So it depends only on how often it is read,
// and on the corrections. Stored games depend on this calculation, so it must never change.
class BotClock {
 public:
  explicit BotClock(ClockSource& source) : source_(&source) {}

  // These two each count as one reading, in the move with that number.
  // Returns the time since the library began to load.
  Duration now(std::int64_t move) {
    read(move);
    return loading_ + earlier_moves_ + elapsed_;
  }
  // Returns the time until this move's limit or the game's, less a reserve for answering. Time
  // seems to pass `speed` times as fast.
  Duration time_left(std::int64_t move, int speed);

  bool was_read() const { return move_ >= 0; }
  const TimeLimits& limits() const { return source_->limits_; }

 private:
  void read(std::int64_t move) {
    if (move != move_) [[unlikely]]
      begin_move(move);
    estimate_ += step_;
    if (source_->may_correct(++readings_, estimate_)) [[unlikely]]
      correct();
    // A clock that was ahead all but stands still, until the estimate has caught up.
    elapsed_ = std::max(elapsed_ + Duration(1), estimate_);
  }
  void begin_move(std::int64_t move);
  void correct();

  ClockSource* source_;
  std::int64_t move_ = -1;
  std::int64_t readings_ = 0;  // in this move
  Duration loading_{};
  Duration earlier_moves_{};
  Duration elapsed_{};   // what the clock shows of this move
  Duration estimate_{};  // the same, but a correction can set it back
  Duration measured_{};  // at this move's last correction
  Duration step_{};
};

}  // namespace arena::plugin
