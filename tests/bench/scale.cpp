#include <fmt/core.h>

#include <array>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/words.hpp"
#include "bench/bench.hpp"

namespace arena::bench {
namespace {

namespace fs = std::filesystem;

// House bots, each with other bytes at its end.
void enter(const fs::path& folder, int entrants) {
  constexpr std::array kinds = {"random",    "markov",   "frequency",
                                "beat-last", "weighted", "pattern"};
  fs::create_directory(folder);
  for (int entrant = 0; entrant < entrants; ++entrant) {
    const auto file = folder / fmt::format("bot{}.so", entrant);
    fs::copy(build_dir / fmt::format("lib/arena/bots/{}.so", kinds.at(entrant % kinds.size())),
             file);
    std::ofstream(file, std::ios::app) << entrant;
  }
}

// Gives the time and the memory for each game.
std::array<double, 2> time_round_robin(int entrants) {
  const auto bots = scratch / std::to_string(entrants);
  const auto file = bots.string() + ".db";
  const int games = entrants * (entrants - 1);
  enter(bots, entrants);
  std::vector<std::string> line = {"run", "--bots", bots, "--game", "rps",      "--games",
                                   "2",   "--out",  file, "--json", "--dry-run"};
  const double checks =
      nlohmann::json::parse(cost_of(line, "games_to_play").output)["seconds_of_checks"];
  line.resize(line.size() - 2);
  const auto run = cost_of(line, grouped(games) + " played now", Watch::workers);
  const auto standings = cost_of({"standings", file}, "Games    " + grouped(games));
  const double a_game = (run.seconds - checks) / games;
  fmt::print(
      "{:8} {:>8} {:7.1f} s {:7.1f} s {:7.0f} us {:5.0f} MiB {:9.0f} MiB {:8.2f} s {:5.0f} MiB\n",
      entrants, grouped(games), checks, run.seconds - checks, 1e6 * a_game, run.host_mebibytes,
      run.all_mebibytes, standings.seconds, standings.host_mebibytes);
  return {a_game, run.host_mebibytes / games};
}

}  // namespace

void time_scale() {
  fmt::print(
      "Entrants    Games     Check      Play     A game      Host  With workers  Standings    "
      "Memory\n");
  const auto small = time_round_robin(50);
  const auto large = time_round_robin(500);
  fmt::print("A game among 500 takes {:.2f} x the time and {:.2f} x the memory of one among 50\n",
             large[0] / small[0], large[1] / small[1]);
}

}  // namespace arena::bench
