#pragma once

#include <arena/random.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace arena::suite {

// A text of bounded length that is safe to read whatever its bytes are.
template <std::size_t capacity>
class FixedText {
 public:
  void set(std::string_view text) { bytes_[text.copy(bytes_.data(), capacity - 1)] = 0; }
  std::string text() const { return {bytes_.data(), strnlen(bytes_.data(), capacity)}; }

 private:
  std::array<char, capacity> bytes_{};
};

// The suite's progress. It is in memory that is shared with the host, so the host can read it even
// after a crash. The host must not trust it, because the game may have overwritten it.
struct SuiteState {
  // Set by the host. A second run plays the same games, and stops at the last fingerprint.
  arena_random dice{};
  std::uint32_t is_second_run = 0;

  FixedText<24> call;                      // the game's function that is running, if any
  std::uint32_t games = 0;                 // begun
  std::uint32_t endings = 0;               // games that reached their end
  std::uint32_t positions = 0;             // in all games
  std::uint32_t turns = 0;                 // begun in this game
  std::array<FixedText<136>, 60> moves{};  // of the latest turns, as a ring

  std::uint32_t fingerprint_count = 0;
  std::array<std::uint64_t, 1000> fingerprints{};  // of the first positions

  std::uint32_t promise = 0;  // the Promise that was broken
  FixedText<400> breach;      // what happened; empty if no promise was broken
};

}  // namespace arena::suite
