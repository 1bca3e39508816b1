#pragma once

#include <algorithm>

#include "base/quantity.hpp"

namespace arena::contest {

// Says whether a nondeterministic bot is rejected, or admitted with a warning.
enum class Determinism { require, warn };

constexpr std::uint64_t max_memory = 1024 * gibibyte;

// The limits for each bot. Times are the bot's own CPU time.
struct Limits {
  Duration move_time = std::chrono::milliseconds(100);
  Duration game_time = std::chrono::seconds(10);
  Duration load_time = std::chrono::seconds(3);
  std::uint64_t memory = 256 * mebibyte;
  std::int64_t work_budget = 10'000;  // advice to searching bots, which must not watch a clock
  Determinism determinism = Determinism::require;
};

// The highest values that a bot has reached, for comparison with its limits.
struct Usage {
  Duration move_time{};
  Duration game_time{};
  Duration load_time{};
  std::uint64_t memory = 0;

  void include(const Usage& other) {
    move_time = std::max(move_time, other.move_time);
    game_time = std::max(game_time, other.game_time);
    load_time = std::max(load_time, other.load_time);
    memory = std::max(memory, other.memory);
  }
};

}  // namespace arena::contest
