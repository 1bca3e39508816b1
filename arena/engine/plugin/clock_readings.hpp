// What a bot's clock showed in one game, in the compact form that is stored.
//
// A clock advances by itself with each reading, and is corrected when it strays from the bot's CPU
// time. Only the corrections are stored. Each is two numbers in LEB128, the first with a flag as
// its lowest bit.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"

namespace arena::plugin {

struct TimeLimits {
  Duration move{};
  Duration first_move{};
  Duration game{};

  // Move 0 is the loading of the library, and the move after the last is the end of the game.
  Duration of_move(std::int64_t number) const { return number <= 1 ? first_move : move; }
  // Stored times are multiples of this.
  Duration unit() const {
    using std::chrono::microseconds;
    return std::clamp<Duration>(std::min(move, game) / 2000, microseconds(10), microseconds(500));
  }
};

// Reading a question and writing the answer is the arena's work, but it is counted as the bot's CPU
// time. Without this extra time, a game of millions of moves would use up the limit.
constexpr Duration message_overhead_per_move = std::chrono::microseconds(15);

struct Correction {
  // True for the first entry of a move. Its `gap` then counts moves, from move -1, and its `units`
  // are time that the clock had missed in earlier moves.
  bool starts_move = false;
  std::int64_t gap = 0;    // the readings since the move's last correction; at least 1
  std::int64_t units = 0;  // the CPU time since then
};

void append_correction(std::string& readings, Correction correction);
// Removes the first correction. Returns nothing at the end, or if the bytes are damaged.
std::optional<Correction> take_correction(std::string_view& readings);

// The corrections of one move, added up.
struct MoveReadings {
  std::int64_t number = 0;
  std::int64_t missed_units = 0;
  std::int64_t units = 0;
  std::size_t offset = 0;  // of its first byte
};

// Returns nothing if the bytes are damaged.
std::optional<std::vector<MoveReadings>> moves_in(std::string_view readings);
// Returns the readings of the moves before that one.
std::string_view readings_before(std::int64_t move, std::string_view readings);
// Returns the CPU time that the moves took at least, without loading.
Duration total_time(const std::vector<MoveReadings>& moves, const TimeLimits& limits);

// Readings for a bot's clock to show again.
struct GivenReadings {
  std::string bytes{};
  std::int64_t moves = INT64_MAX;  // from this move on, the clock runs by itself
};

}  // namespace arena::plugin
