#include "engine/plugin/clock_source.hpp"

namespace arena::plugin {
namespace {

// A clock is corrected once it is this many units behind: within a move, and in the whole game.
constexpr int max_lag_in_move = 2;
constexpr int max_lag_in_game = 16;

// Enough for a bot that prints its time, or seeds a generator.
constexpr Duration max_shared_time_per_move = std::chrono::microseconds(64);

}  // namespace

ClockSource::ClockSource(TimeLimits limits, GivenReadings given, int speed)
    : limits_(limits), speed_(speed), given_(std::move(given)) {
  take_given();
}

void ClockSource::start() {
  if (!std::exchange(has_started_, true)) {
    // A bot may read its clock when it has no memory left.
    recorded_.reserve(4 * kibibyte);
    stopwatch_.start();
  }
  game_began_ = move_began_ = stopwatch_.measure();
}

// Returns the next given correction, and looks at the one after it.
std::optional<Correction> ClockSource::take_given() {
  auto rest = std::string_view(given_.bytes).substr(given_offset_);
  const auto taken = std::exchange(next_given_, take_correction(rest));
  given_offset_ = given_.bytes.size() - rest.size();
  if (taken && taken->starts_move) listed_move_ += taken->gap;
  given_reading_ = next_given_ && !next_given_->starts_move ? given_reading_ + next_given_->gap : 0;
  return taken;
}

std::int64_t ClockSource::begin_given_move() {
  // A bot that has changed may leave corrections unused.
  while (next_given_ && (!next_given_->starts_move || listed_move_ + next_given_->gap < move_))
    take_given();
  has_entry_ = next_given_ && listed_move_ + next_given_->gap == move_;
  return has_entry_ ? take_given()->units : 0;
}

std::int64_t ClockSource::begin_move(std::int64_t number, Duration shown) {
  ceiling_ = max_shared_time_per_move;
  if (is_shared_) return 0;
  if (!has_started_) start();
  const bool follows_given_moves = move_ < given_.moves && !given_.bytes.empty();
  move_ = number;
  last_reading_ = last_units_ = 0;
  const auto given_units = begin_given_move();
  is_given_ = number < given_.moves;
  ceiling_ = is_given_ ? Duration::max() : Duration();
  if (is_given_) return given_units;
  if (follows_given_moves) offset_ += shown - game_time_before_move();
  const auto missed = (game_time_before_move() - shown) / limits_.unit();
  if (missed < max_lag_in_game) return 0;
  record({true, move_ - listed_move_, missed});
  return missed;
}

std::optional<Correction> ClockSource::correction(std::int64_t reading, Duration shown) {
  if (is_shared_) {
    is_watched_ = true;
    return std::nullopt;
  }
  if (reading == given_reading_) return take_given();
  const auto elapsed = speed_ * (stopwatch_.measure() - move_began_);
  if (is_given_) {
    // Without corrections, the clock hardly moves. A bot that has changed might wait for ever.
    if (has_entry_ || elapsed < std::max<Duration>(limits_.move, std::chrono::milliseconds(100)))
      return std::nullopt;
    is_given_ = false;
  }
  // The ceiling moves up with each measurement. Without the margin, a clock that stays just below
  // it would be measured at almost every reading.
  const auto lead = allowed_lead(elapsed);
  const bool is_ahead = shown > std::max(ceiling_, elapsed + lead - lead / 4);
  ceiling_ = elapsed + lead;
  if (!is_ahead && shown >= elapsed - max_lag_in_move * limits_.unit()) return std::nullopt;
  const auto units = elapsed / limits_.unit();
  const Correction found{false, reading - std::exchange(last_reading_, reading),
                         units - std::exchange(last_units_, units)};
  if (!has_entry_) record({true, move_ - listed_move_, 0});
  record(found);
  return found;
}

void ClockSource::record(Correction correction) {
  // After given moves, `listed_move_` must go on counting those.
  if (move_ < given_.moves) return;
  append_correction(recorded_, correction);
  has_entry_ = true;
  listed_move_ = move_;
}

}  // namespace arena::plugin
