// Trivial bots, so that nearly all of the time is the arena's.
#include <fmt/core.h>

#include "bench/comparison.hpp"

namespace arena::bench {
namespace {

// Throws if a game is cut short, as by a forfeit.
Cost cost_of_match(std::int64_t games, std::int64_t rounds, std::vector<std::string> flags = {},
                   Watch watch = Watch::host) {
  flags.insert(flags.begin(),
               {"match", "random", "random", "--jobs", "1", "--games", std::to_string(games),
                "--game", fmt::format("rps:rounds={}", rounds)});
  auto cost = cost_of(flags, "Longest streak", watch);
  if (cost.output.find("First forfeit") != std::string::npos) throw std::runtime_error(cost.output);
  return cost;
}

void time_jailed(int repeats, std::int64_t games, std::int64_t rounds,
                 const std::vector<std::string>& flags, const std::string& work) {
  Comparison comparison(static_cast<double>(games * rounds));
  comparison.repeat(repeats, [&] { return cost_of_match(games, rounds, flags).seconds; });
  comparison.print(work);
}

}  // namespace

void time_match() { time_jailed(9, 16'384, 1000, {}, "16,384 games of 1,000 rounds"); }

void time_solo() {
  time_jailed(7, 100, 1000, {"--lanes", "1"}, "100 games of 1,000 rounds, with --lanes 1");
  time_jailed(1, 1, 1'000'000, {}, "One game of 1,000,000 rounds, within the default limits");
}

void time_trusted() {
  constexpr std::int64_t rounds = 1'000'000'000;
  Comparison comparison(rounds);
  double mebibytes = 0;
  comparison.repeat(3, [&] {
    const auto cost = cost_of_match(1, rounds, {"--trusted"}, Watch::terminal);
    mebibytes = std::max(mebibytes, cost.host_mebibytes);
    return cost.seconds;
  });
  comparison.print("One game of 1,000,000,000 rounds, on a terminal");
  fmt::print("  {:.1f} MiB at the peak\n", mebibytes);
}

void time_check() {
  const CoreLimit one(1);
  std::vector<double> times(15);
  for (auto& time : times) time = cost_of({"check", "random", "--game", "rps"}, ": ok").seconds;
  fmt::print("A trivial bot\n  {:.3f} s: as long as {:.0f} rounds of pipe\n", median(times),
             median(times) / pipe_round());
}

}  // namespace arena::bench
