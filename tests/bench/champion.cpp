// The champion against its sparring field, scored as by Lanctot et al. (2023): the mean return of a
// game of 1,000 rounds, less the most that any opponent wins.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bench/bench.hpp"
#include "sparring/roster.hpp"

namespace arena::bench {
namespace {

std::string sparring_partner(std::string_view name) {
  return fmt::format("{}:as={}", (build_dir / "sparring/sparring.so").string(), name);
}

Cost cost_of_rps(const std::string& first, const std::string& second, int games,
                 const std::vector<std::string>& flags) {
  std::vector<std::string> words = {"match",  first, second,    "--json",
                                    "--game", "rps", "--games", std::to_string(games)};
  words.insert(words.end(), flags.begin(), flags.end());
  return cost_of(words, "\"digest\"");
}

double mean_return(const std::string& bot, std::string_view opponent, int games,
                   const std::string& seed) {
  const std::string json =
      cost_of_rps(bot, sparring_partner(opponent), games, {"--trusted", "--seed", seed}).output;
  const std::string key = "\"score\":";  // the first is the first bot's
  return std::stod(json.substr(json.find(key) + key.size())) / games;
}

// The worst return counts in full, and luck moves a game by 26 points. So a close result is
// measured again, with more games and another seed.
double return_against(const std::string& bot, std::string_view opponent) {
  constexpr int few_games = 12;
  constexpr int many_games = 100;
  constexpr double close = 25;
  const double first = mean_return(bot, opponent, few_games, "1");
  return std::abs(first) > close ? first : mean_return(bot, opponent, many_games, "2");
}

void print_returns(const sparring::Half& half) {
  const std::array<std::string, 3> bots = {"champion", sparring_partner("greenberg-like"),
                                           sparring_partner("iocaine-like")};
  using Row = std::array<double, 3>;
  const auto print = [](std::string_view name, const Row& row) {
    fmt::print("  {:<18}{:>10.1f}{:>16.1f}{:>14.1f}\n", name, row[0], row[1], row[2]);
  };
  fmt::print("  {:<18}{:>10}{:>16}{:>14}\n", fmt::format("{} half", half.name), "champion",
             "greenberg-like", "iocaine-like");
  Row mean{};
  Row worst = {1000, 1000, 1000};
  for (const std::string_view opponent : half.players) {
    Row returns{};
    for (std::size_t bot = 0; bot < bots.size(); ++bot) {
      returns[bot] = return_against(bots[bot], opponent);
      mean[bot] += returns[bot] / static_cast<double>(half.players.size());
      worst[bot] = std::min(worst[bot], returns[bot]);
    }
    print(opponent, returns);
  }
  const auto aggregate = [&](int bot) { return mean[bot] + std::min(worst[bot], 0.0); };
  print("mean", mean);
  print("worst", worst);
  print("aggregate", {aggregate(0), aggregate(1), aggregate(2)});
  fmt::print("\n");
}

// In the jail the games take turns, and push each other out of the cache.
void print_time_a_move(const std::string& how, std::vector<std::string> flags) {
  constexpr int games = 200;
  const CoreLimit one_core(1);
  flags.insert(flags.end(), {"--seed", "1", "--jobs", "1"});
  const auto microseconds = [&](const std::string& bot) {
    return cost_of_rps(bot, "random", games, flags).seconds * 1e6 / (games * 1000);
  };
  const double champion = microseconds("champion");
  fmt::print("  {} games against random, {}: champion {:.1f} µs a move, random {:.2f} µs\n", games,
             how, champion, microseconds("random"));
}

}  // namespace

void time_champion() {
  for (const sparring::Half& half : sparring::halves) print_returns(half);
  print_time_a_move("trusted", {"--trusted"});
  print_time_a_move("jailed", {});
}

}  // namespace arena::bench
