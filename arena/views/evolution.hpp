// What becomes of a population in which the entrants that earn more have more offspring.
#pragma once

#include <map>

#include "views/payoffs.hpp"

namespace arena::views {

constexpr std::int64_t max_generations = 10'000;
constexpr std::int64_t max_population = 10'000;
constexpr std::int64_t max_moran_runs = 1'000'000;

struct EvolutionOptions {
  // The members of each entrant at the start. If it is empty, all have the same number, and there
  // are at least 100 together.
  std::map<std::string, std::int64_t> start{};
  std::int64_t generations = 1000;
  std::optional<std::int64_t> runs{};  // of the Moran process; fewer in a large population
};

// Each entrant's share of the population, by generation from 0, and then by entrant.
using Shares = std::vector<std::vector<double>>;

struct Evolution {
  std::vector<std::string> names;
  std::vector<std::int64_t> start{};  // by entrant
  std::int64_t population = 0;
  double shift = 0;  // was added to every payoff, so that none is negative
  Shares ecological{};
  Shares moran{};  // the mean of all runs
  std::int64_t runs = 0;
  std::vector<std::int64_t> takeovers{};  // the runs in which only that entrant was left
};

// The same payoffs and options always give the same result. Throws InputError.
Evolution evolve(const Payoffs& payoffs, const EvolutionOptions& options,
                 const runner::Progress& progress = {});

}  // namespace arena::views
