#pragma once

#include <optional>
#include <string>
#include <utility>

#include "engine/plugin/clock_readings.hpp"
#include "engine/plugin/stopwatch.hpp"

namespace arena::plugin {

// Where a BotClock's corrections come from, and where they go: it measures and records them, or
// takes them from an earlier game. Whoever calls the bot owns it.
class ClockSource {
 public:
  // A source for all lanes of a shared worker. It measures nothing, and corrects nothing.
  explicit ClockSource(TimeLimits limits = {}) : limits_(limits), is_shared_(true) {}
  // A source for one game. With a `speed` above 1, the bot seems to run on a slower machine.
  ClockSource(TimeLimits limits, GivenReadings given, int speed = 1);

  // For a bot that has its thread to itself, call this before it is loaded, and again afterwards.
  // Otherwise the time starts at the first reading, and needs `pause` and `resume` from then on.
  void start();
  bool has_started() const { return has_started_; }
  void pause() { stopwatch_.stop(); }
  void resume() { stopwatch_.start(); }
  // Call this after each move, once it has started.
  void end_move() {
    if (stopwatch_.is_due()) stopwatch_.measure();
    move_began_ = stopwatch_.last_measured();
  }

  // Returns the new corrections, without the given ones. The caller may clear them.
  std::string& recorded() { return recorded_; }
  // In a shared worker: true if a bot has read its clock so often that it may be waiting for it.
  bool is_watched() const { return is_watched_; }

 private:
  friend class BotClock;

  // Returns the units of time that the clock has missed, if it shows `shown` for the earlier moves.
  std::int64_t begin_move(std::int64_t number, Duration shown);
  // Returns false if the clock may show `shown` at this reading of the move. This is the hot path.
  bool may_correct(std::int64_t reading, Duration shown) const {
    return reading == given_reading_ || shown > ceiling_ || (!is_shared_ && stopwatch_.is_due());
  }
  std::optional<Correction> correction(std::int64_t reading, Duration shown);
  // How far a clock may be ahead, when that much of a move has passed.
  Duration allowed_lead(Duration elapsed) const { return 2 * limits_.unit() + elapsed / 32; }

  std::int64_t begin_given_move();
  std::optional<Correction> take_given();
  void record(Correction correction);
  Duration game_time_before_move() const { return speed_ * (move_began_ - game_began_) + offset_; }

  TimeLimits limits_;
  bool is_shared_ = false;
  bool is_watched_ = false;
  bool has_started_ = false;
  int speed_ = 1;
  Stopwatch stopwatch_;
  Duration game_began_{};
  Duration move_began_{};
  Duration offset_{};  // replaces the time of the given moves with what the clock showed in them

  std::int64_t move_ = -1;
  bool is_given_ = false;          // this move's corrections come from `given_`
  bool has_entry_ = false;         // this move has an entry in the readings
  std::int64_t listed_move_ = -1;  // the last move that has one
  std::int64_t last_reading_ = 0;  // these two describe this move's last correction
  std::int64_t last_units_ = 0;
  Duration ceiling_{};
  std::string recorded_;

  GivenReadings given_;
  std::size_t given_offset_ = 0;
  std::optional<Correction> next_given_;
  std::int64_t given_reading_ = 0;  // at which `next_given_` is due; 0 if not in this move
};

}  // namespace arena::plugin
