#pragma once

#include "base/quantity.hpp"

namespace arena::contest {

// What each bot may use. Times are its own CPU time.
struct Limits {
  Duration move_time = std::chrono::milliseconds(100);
  Duration game_time = std::chrono::seconds(10);
  Duration load_time = std::chrono::seconds(3);
  std::uint64_t memory = 256 * mebibyte;
  std::int64_t work_budget = 10'000;  // advice to searching bots, which must not watch a clock
};

}  // namespace arena::contest
