#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "base/hash.hpp"
#include "engine/plugin/clock_readings.hpp"
#include "engine/plugin/language.hpp"

namespace arena::contest {

// Says what a bot's moves may depend on. The numbers are stored. Format 1 has 0 for `require`, and
// every bot that passes under that rule passes under `replay` too.
enum class Determinism {
  replay,   // its seat's seed and its clock readings
  warn,     // anything, but `require` gives a warning
  require,  // only the game and the arena's own random numbers
};

inline constexpr std::array determinism_names = {"replay", "warn", "require"};

constexpr std::uint64_t max_memory = 1024 * gibibyte;
constexpr Duration max_time_limit = std::chrono::hours(24);
constexpr std::int64_t max_python_time_factor = 1000;

// The limits for each bot. Times are the bot's own CPU time.
struct Limits {
  Duration move_time = std::chrono::milliseconds(100);
  Duration game_time = std::chrono::seconds(10);
  Duration load_time = std::chrono::seconds(3);
  std::uint64_t memory = 256 * mebibyte;
  std::int64_t work_budget = 10'000;  // the strength of the house bots that search
  Determinism determinism = Determinism::replay;
  std::optional<Duration> chosen_first_move_time{};
  std::int64_t python_time_percent = 100;  // of each limit on time, for a bot in Python

  Duration usual_first_move_time() const {
    return std::max<Duration>(move_time, std::chrono::seconds(1));
  }
  // It covers creating the bot and its first move.
  Duration first_move_time() const {
    return chosen_first_move_time.value_or(usual_first_move_time());
  }
  bool has_usual_first_move_time() const { return first_move_time() == usual_first_move_time(); }
  // Returns the limits that hold for a bot in that language.
  Limits for_language(plugin::Language language) const {
    if (language != plugin::Language::python || python_time_percent == 100) return *this;
    const auto longer = [&](Duration time) {
      return std::min(time / 100 * python_time_percent, max_time_limit);
    };
    return {longer(move_time), longer(game_time), longer(load_time),        memory,
            work_budget,       determinism,       longer(first_move_time())};
  }
  std::string python_time_factor() const {
    return number_text(static_cast<double>(python_time_percent) / 100);
  }
  plugin::TimeLimits for_clock() const { return {move_time, first_move_time(), game_time}; }

  // Adds the limits on which a game depends. Stored hashes depend on this.
  void add_to(Hasher& hasher) const {
    for (const auto time : {move_time, game_time, load_time}) hasher.number(time.count());
    hasher.number(static_cast<std::int64_t>(memory)).number(work_budget);
    if (!has_usual_first_move_time()) hasher.text("first move").number(first_move_time().count());
    if (python_time_percent != 100) hasher.text("Python").number(python_time_percent);
  }
};

// The highest values that a bot has reached, for comparison with its limits.
struct Usage {
  Duration move_time{};
  Duration game_time{};
  Duration load_time{};
  std::uint64_t memory = 0;
  Duration first_move_time{};  // `move_time` leaves out that move

  Duration slowest_of_all_moves() const { return std::max(move_time, first_move_time); }
  void include(const Usage& other) {
    move_time = std::max(move_time, other.move_time);
    game_time = std::max(game_time, other.game_time);
    load_time = std::max(load_time, other.load_time);
    memory = std::max(memory, other.memory);
    first_move_time = std::max(first_move_time, other.first_move_time);
  }
};

}  // namespace arena::contest
