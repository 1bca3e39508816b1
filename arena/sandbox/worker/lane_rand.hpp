#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

namespace arena::sandbox {

// The state behind rand() and random() for one game, so that they are as repeatable as the seat's
// own stream, in a shared worker too.
class LaneRand {
 public:
  // Also makes it current.
  explicit LaneRand(unsigned seed);
  LaneRand(const LaneRand&) = delete;
  LaneRand& operator=(const LaneRand&) = delete;

  // Call before each call into the bot.
  void make_current();

 private:
  random_data generator_{};
  std::array<std::int32_t, 32> table_{};  // the C library's usual size, for its usual sequence
};

}  // namespace arena::sandbox
