// Part of <arena/kit/play.hpp>: a bot's time in one game.
#ifndef ARENA_KIT_TIMER_HPP
#define ARENA_KIT_TIMER_HPP

#include <algorithm>
#include <arena/kit/setup.hpp>
#include <atomic>
#include <cstdio>
#include <ctime>
#include <utility>

namespace arena::kit::detail {

using Microseconds = std::chrono::microseconds;

// This is CPU time. Only Windows gives the time on the wall.
inline Microseconds time_used() {
  return Microseconds(
      static_cast<std::int64_t>(1e6 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC));
}

inline std::string text_of(Microseconds time) {
  char text[32];
  std::snprintf(text, sizeof text, "%.6gms", static_cast<double>(time.count()) / 1000);
  return text;
}

class Timer {
 public:
  explicit Timer(const Setup& setup) : setup_(setup) {}

  Microseconds first_move_limit() const {
    if (setup_.first_move_time.count() > 0) return setup_.first_move_time;
    return std::max<Microseconds>(setup_.move_time, std::chrono::seconds(1));
  }
  Microseconds move_limit() const { return moves_ == 0 ? first_move_limit() : setup_.move_time; }

  // These two go around each call into the bot.
  void start() { call_started = (started_ = time_used()).count(); }
  void stop() {
    call_started = -1;
    this_move_ += time_used() - started_;
  }
  void end_move() {
    earlier_moves_ += std::exchange(this_move_, {});
    ++moves_;
  }

  // It keeps back as much as the arena does.
  Microseconds left() const {
    const auto limit = std::min(move_limit() - move_limit() / 50,
                                game_limit() - setup_.game_time / 20 - earlier_moves_);
    return std::max(limit - this_move_ - (time_used() - started_), Microseconds());
  }

  // Returns what the bot did to forfeit, or an empty text.
  std::string objection() const {
    if (!setup_.forfeits_on_time) return "";
    if (this_move_ > move_limit())
      return "took " + text_of(this_move_) + ", and the limit is " + text_of(move_limit());
    if (earlier_moves_ + this_move_ > game_limit())
      return "passed the limit of " + text_of(setup_.game_time) + " for a game";
    return "";
  }

  // When the call that is under way began, or -1.
  static inline std::atomic<std::int64_t> call_started{-1};

 private:
  Microseconds game_limit() const { return setup_.game_time + moves_ * Microseconds(15); }

  const Setup& setup_;
  std::int64_t moves_ = 0;
  Microseconds started_{};
  Microseconds this_move_{};
  Microseconds earlier_moves_{};
};

}  // namespace arena::kit::detail

#endif
