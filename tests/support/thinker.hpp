#pragma once

#include "support/source_desk.hpp"

namespace arena::test {

// Returns a C++ bot for any game. It counts as long as `goes_on` holds, and its move shows the
// count. `start` and `cpu_start` are the clocks' readings at the start of the move.
inline std::string thinker(const std::string& goes_on, const std::string& before_move = "") {
  return R"(#include <arena/bot.hpp>
#include <cstdlib>
#include <ctime>
using namespace std::chrono;
struct Thinker {
  arena::Move choose(arena::Turn& turn) {
    [[maybe_unused]] const auto start = steady_clock::now();
    [[maybe_unused]] const auto cpu_start = std::clock();
    [[maybe_unused]] const auto limit = turn.move_time();
    unsigned long long count = 0;
    while ()" +
         goes_on + R"() {
      for (int step = 0; step < 20; ++step) count = count * 6364136223846793005 + 1;
    }
    )" + before_move +
         R"(
    return turn.legal()[(count >> 33) % turn.legal().size()];
  }
};
ARENA_BOT_CLASS(Thinker, "*")
)";
}

// It stops at 90% of its limit.
inline const std::string until_90_percent = "steady_clock::now() - start < limit * 9 / 10";

}  // namespace arena::test
