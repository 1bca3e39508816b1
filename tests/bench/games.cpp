// Random bots in the larger games, so that nearly all of the time is the arena's and the game's.
#include <fmt/core.h>

#include "base/words.hpp"
#include "bench/bench.hpp"

namespace arena::bench {

void time_games() {
  struct Case {
    const char* game;
    int seats;
    int games;
  };
  const CoreLimit one(1);
  const double pipe = pipe_round();
  for (const auto [game, seats, games] : {Case{"othello", 2, 40'000},
                                          {"cycles", 2, 40'000},
                                          {"cycles:seats=4", 4, 40'000},
                                          {"poker", 2, 6'000},
                                          {"poker:seats=6", 6, 1'200},
                                          {"harvest", 2, 1'000},
                                          {"harvest:seats=4", 4, 400}}) {
    std::vector<std::string> words = {
        "match", "--game", game, "--jobs", "1", "--games", std::to_string(games)};
    words.insert(words.end(), seats, "random");
    std::vector<double> times(3);
    for (auto& time : times) time = cost_of(words, "Digest").seconds / games;
    fmt::print("{}, {} games\n  {:.0f} µs a game: as long as {:.0f} rounds of pipe\n", game,
               grouped(games), 1e6 * median(times), median(times) / pipe);
  }
}

}  // namespace arena::bench
