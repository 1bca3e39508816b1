#pragma once

#include <cstdint>

namespace arena::jail {

// What a bot's moves may wrongly depend on, as bits of a set.
struct Source {
  using Set = std::uint32_t;
  static constexpr Set none = 0;
  static constexpr Set clocks = 1;
  static constexpr Set entropy = 2;
  static constexpr Set process_id = 4;
  static constexpr Set unset_memory = 8;
  static constexpr Set addresses = 16;
  static constexpr Set all = 31;
};

// Playing twice does not show that a bot reads the clock: both plays may fall in one second. So the
// check makes up all that a worker learns of its surroundings. The varied sources differ for each
// number, and the others are the same in every disguise.
struct FakeEnvironment {
  std::uint32_t number = 0;  // 0 is no disguise, as in real play
  Source::Set varied = Source::none;

  bool is_active() const { return number != 0; }
  // 0 for a source that is held still.
  std::uint32_t shift_of(Source::Set source) const { return (varied & source) != 0 ? number : 0; }
};

constexpr FakeEnvironment held_still{1, Source::none};

}  // namespace arena::jail
