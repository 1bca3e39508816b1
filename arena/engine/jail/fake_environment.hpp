#pragma once

#include <cstdint>

#include "engine/plugin/surroundings.hpp"

namespace arena::jail {

// The inputs from outside the game on which a bot's moves could depend, as bits of a set.
struct HiddenInput {
  using Set = std::uint32_t;
  static constexpr Set none = 0;
  static constexpr Set clocks = 1;
  static constexpr Set entropy = 2;
  static constexpr Set process_id = 4;
  static constexpr Set unset_memory = 8;
  static constexpr Set addresses = 16;
  static constexpr Set memory = unset_memory | addresses;
  static constexpr Set all = 31;
  // This is a part of `clocks`: they run fast, but start as in a contest.
  static constexpr Set clock_speed = 32;
};

// Playing a game twice does not show that a bot reads unset memory, because that may hold the same
// bytes again. So the check changes what a worker can learn about its environment. The inputs in
// `varied` differ for each `number`. The others are the same in every fake environment.
struct FakeEnvironment {
  std::uint32_t number = 0;  // 0 means the real environment, as in a contest
  HiddenInput::Set varied = HiddenInput::none;

  bool is_active() const { return number != 0; }
  // The number from which the input's fake value is derived. It is 0 if the input is not varied.
  std::uint32_t variant_of(HiddenInput::Set source) const {
    return (varied & source) != 0 ? number : 0;
  }
  bool varies_clocks() const {
    return (varied & (HiddenInput::clocks | HiddenInput::clock_speed)) != 0;
  }

  // With `clocks`, CPU clocks run up to 4 times as fast, as if the machine were slower. Wall clocks
  // run up to 64 times as fast, as if it were also busy.
  plugin::Variation variation() const {
    const auto clocks = variant_of(HiddenInput::clocks);
    const int speed = variant_of(HiddenInput::clock_speed) != 0 ? 8 : 1;
    return {clocks, variant_of(HiddenInput::entropy), variant_of(HiddenInput::process_id),
            speed << clocks % 3, speed << clocks % 7};
  }
};

// A fake environment in which nothing varies.
constexpr FakeEnvironment fixed_environment{1, HiddenInput::none};

}  // namespace arena::jail
