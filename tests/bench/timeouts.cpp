#include <fmt/core.h>

#include "bench/bench.hpp"

namespace arena::bench {
namespace {

// The median, for a match in which the zoo's bot forfeits one game at its move 21.
// The bot only misbehaves in the second seat, so the match has a game in each seat.
double forfeit_milliseconds(const std::string& bot, const std::string& verdict) {
  constexpr int repeats = 15;
  std::vector<double> times;
  while (times.size() < repeats) {
    times.push_back(cost_of({"match", "beat-last", build_dir / "zoo/bad" / (bot + ".so"), "--game",
                             "rps:rounds=30", "--games", "2", "--move-time", "100ms"},
                            bot + ": " + verdict)
                        .seconds);
  }
  return 1000 * median(times);
}

}  // namespace

void time_timeouts() {
  const double at_once = forfeit_milliseconds("minus_one", "illegal-move");
  const double looping = forfeit_milliseconds("endless_loop", "timeout");
  fmt::print("A match with an illegal move     {:6.1f} ms\n", at_once);
  fmt::print("The same with an endless loop    {:6.1f} ms\n", looping);
  fmt::print("The loop, both tries together    {:6.1f} ms = {:.2f} x its limit of 100 ms\n",
             looping - at_once, (looping - at_once) / 100);
}

}  // namespace arena::bench
