#pragma once

#include <cstdint>

namespace arena::jail {

// The inputs from outside the game on which a bot's moves must not depend, as bits of a set.
struct HiddenInput {
  using Set = std::uint32_t;
  static constexpr Set none = 0;
  static constexpr Set clocks = 1;
  static constexpr Set entropy = 2;
  static constexpr Set process_id = 4;
  static constexpr Set unset_memory = 8;
  static constexpr Set addresses = 16;
  static constexpr Set all = 31;
};

// Playing a game twice does not show that a bot reads the clock, because both games may start in
// the same second. So the check fakes everything that a worker can learn about its environment. The
// inputs in `varied` differ for each `number`. The others are the same in every fake environment.
struct FakeEnvironment {
  std::uint32_t number = 0;  // 0 means the real environment, as in a contest
  HiddenInput::Set varied = HiddenInput::none;

  bool is_active() const { return number != 0; }
  // The number from which the input's fake value is derived. It is 0 if the input is not varied.
  std::uint32_t variant_of(HiddenInput::Set source) const {
    return (varied & source) != 0 ? number : 0;
  }
};

// A fake environment in which nothing varies.
constexpr FakeEnvironment fixed_environment{1, HiddenInput::none};

}  // namespace arena::jail
