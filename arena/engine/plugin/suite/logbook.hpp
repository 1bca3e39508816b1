#pragma once

#include <arena/random.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace arena::suite {

// A text of bounded length that is safe to read whatever its bytes are.
template <std::size_t room>
class Line {
 public:
  void set(std::string_view text) { bytes_[text.copy(bytes_.data(), room - 1)] = 0; }
  std::string text() const { return {bytes_.data(), strnlen(bytes_.data(), room)}; }

 private:
  std::array<char, room> bytes_{};
};

// Where the suite is, at every moment. It lies in memory that the host shares, and so it is there
// to be read however the game ends the process. The game may have written anything into it.
struct Logbook {
  // Set by the host. A second run plays the same games, and stops at the last fingerprint.
  arena_random dice{};
  std::uint32_t is_second_run = 0;

  Line<24> call;                      // the game's function that is running, if any
  std::uint32_t games = 0;            // begun
  std::uint32_t endings = 0;          // games that reached their end
  std::uint32_t positions = 0;        // in all games
  std::uint32_t turns = 0;            // begun in this game
  std::array<Line<136>, 60> moves{};  // of the latest turns, as a ring

  std::uint32_t fingerprint_count = 0;
  std::array<std::uint64_t, 1000> fingerprints{};  // of the first positions

  std::uint32_t promise = 0;  // which was broken, if there is a breach
  Line<400> breach;
};

}  // namespace arena::suite
