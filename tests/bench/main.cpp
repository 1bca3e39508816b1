// Times the real program. Each figure is a median, beside what it is measured against in this run.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "support/process.hpp"

namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr int repeats = 15;

// A match in which the zoo's bot forfeits one game, at its move 21.
double forfeit_time(const std::string& bot, const std::string& verdict) {
  const std::string build = ARENA_BUILD_DIR;
  std::vector<double> times;
  while (times.size() < repeats) {
    const auto start = std::chrono::steady_clock::now();
    const auto match = arena::test::run(
        {{build + "/bin/arena", "match", "beat-last", build + "/zoo/bad/" + bot + ".so", "--game",
          "rps:rounds=30", "--games", "1", "--move-time", "100ms"}});
    times.push_back(Milliseconds(std::chrono::steady_clock::now() - start).count());
    if (match.out.find(bot + ": " + verdict) == std::string::npos) {
      throw std::runtime_error("no " + verdict + " in:\n" + match.out + match.err);
    }
  }
  std::ranges::sort(times);
  return times[repeats / 2];
}

}  // namespace

int main() try {
  const double at_once = forfeit_time("minus_one", "illegal-move");
  const double looping = forfeit_time("endless_loop", "timeout");
  fmt::print("A match with an illegal move     {:6.1f} ms\n", at_once);
  fmt::print("The same with an endless loop    {:6.1f} ms\n", looping);
  fmt::print("The loop, both tries together    {:6.1f} ms = {:.2f} x its limit of 100 ms\n",
             looping - at_once, (looping - at_once) / 100);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
