#include "views/evolution.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::views {
namespace {

using Matrix = std::vector<std::vector<double>>;

constexpr std::int64_t min_usual_population = 100;
// A run takes about as many steps as the square of the population. This many take a few seconds.
constexpr std::int64_t usual_moran_steps = 20'000'000;
// A smaller share counts as extinct, because arithmetic gets very slow just above zero.
constexpr double min_share = 1e-100;

// Returns the rows of the entrants that take part, and sets their names and numbers.
std::vector<std::size_t> choose_members(const Payoffs& payoffs, const EvolutionOptions& options,
                                        Evolution& evolution) {
  const auto& names = payoffs.names;
  for (const auto& [name, count] : options.start) {
    if (std::ranges::count(names, name) == 0)
      throw InputError("--start", unknown_word("entrant", name, names));
  }
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < names.size(); ++row) {
    if (!options.start.empty() && !options.start.contains(names[row])) continue;
    rows.push_back(row);
    evolution.names.push_back(names[row]);
    evolution.start.push_back(options.start.empty()
                                  ? (min_usual_population - 1) / std::ssize(names) + 1
                                  : options.start.at(names[row]));
    evolution.population += evolution.start.back();
  }
  if (rows.size() < 2 || evolution.population < 2)
    throw InputError("a population needs two entrants or more. Add one.");
  if (evolution.population > max_population) {
    throw InputError("--start",
                     fmt::format("that makes {}, and the limit is {}. Lower the numbers.",
                                 counted(evolution.population, "member"), grouped(max_population)));
  }
  return rows;
}

Matrix matrix_of(const Payoffs& payoffs, const std::vector<std::size_t>& rows, double& shift) {
  Matrix matrix;
  for (const auto row : rows) {
    auto& cells = matrix.emplace_back();
    for (const auto column : rows) {
      const auto& payoff = payoffs.rows[row][column];
      if (!payoff) {
        throw InputError(fmt::format(
            "{} has not met {}. Set format = \"round-robin\" and self_play = true under "
            "[tournament], and run the contest again, without --until-sure or --within.",
            in_quotes(payoffs.names[row]),
            row == column ? "its twin" : in_quotes(payoffs.names[column])));
      }
      cells.push_back(*payoff);
      shift = std::max(shift, -*payoff);
    }
  }
  for (auto& cells : matrix) {
    for (auto& cell : cells) cell += shift;
  }
  return matrix;
}

// Each share is multiplied by its mean payoff against the whole population.
std::vector<double> next_generation(const Matrix& payoffs, const std::vector<double>& shares) {
  auto next = shares;
  for (std::size_t row = 0; row < shares.size(); ++row) {
    if (shares[row] > 0)
      next[row] *= std::inner_product(shares.begin(), shares.end(), payoffs[row].begin(), 0.0);
  }
  const double total = std::accumulate(next.begin(), next.end(), 0.0);
  if (total == 0) return shares;
  for (auto& share : next) share = share / total < min_share ? 0 : share / total;
  return next;
}

// One run. In each step, a member that is drawn by its payoff against all the others gets an
// offspring, which replaces a member that is drawn evenly.
class MoranProcess {
 public:
  struct Kind {
    std::size_t row = 0;
    double members = 0;
    double payoff = 0;  // of one member, summed over the other members
  };

  MoranProcess(const Matrix& payoffs, const std::vector<std::int64_t>& start) : payoffs_(payoffs) {
    for (std::size_t row = 0; row < start.size(); ++row) {
      const double payoff =
          std::inner_product(start.begin(), start.end(), payoffs[row].begin(), -payoffs[row][row]);
      kinds_.push_back({row, static_cast<double>(start[row]), payoff});
    }
  }

  const std::vector<Kind>& living() const { return kinds_; }

  void step(std::mt19937_64& random) {
    const auto by_members = [](const Kind& kind) { return kind.members; };
    auto* parent = draw(random, [](const Kind& kind) { return kind.members * kind.payoff; });
    // If nobody earns anything, all have the same chance.
    if (parent == nullptr) parent = draw(random, by_members);
    auto* victim = draw(random, by_members);
    if (parent == victim) return;
    for (auto& kind : kinds_)
      kind.payoff += payoffs_[kind.row][parent->row] - payoffs_[kind.row][victim->row];
    ++parent->members;
    if (--victim->members == 0) kinds_.erase(kinds_.begin() + (victim - kinds_.data()));
  }

 private:
  // The standard's distributions differ between libraries, so this uses only the generator.
  template <class Weight>
  Kind* draw(std::mt19937_64& random, Weight weight_of) {
    double left = 0;
    for (const auto& kind : kinds_) left += weight_of(kind);
    if (left < 1e-9) return nullptr;
    left *= std::ldexp(static_cast<double>(random() >> 11U), -53);
    for (auto& kind : kinds_) {
      left -= weight_of(kind);
      if (left < 0) return &kind;
    }
    return &kinds_.back();
  }

  const Matrix& payoffs_;
  std::vector<Kind> kinds_;
};

void run_moran(const Matrix& payoffs, Evolution& evolution, const runner::Progress& progress) {
  const std::vector<double> none(payoffs.size());
  auto& members = evolution.moran = Shares(evolution.ecological.size(), none);
  // The runs that ended in each generation, by the entrant that was left.
  auto ended = members;
  const MoranProcess first(payoffs, evolution.start);
  for (std::int64_t run = 0; run < evolution.runs; ++run) {
    std::mt19937_64 random(run);
    auto process = first;
    const auto& living = process.living();
    for (std::size_t generation = 0; generation < members.size(); ++generation) {
      if (living.size() == 1) {
        ++ended[generation][living[0].row];
        break;
      }
      for (const auto& kind : living) members[generation][kind.row] += kind.members;
      for (auto steps = evolution.population; steps > 0 && living.size() > 1; --steps)
        process.step(random);
    }
    if (progress)
      progress({"Evolving", static_cast<double>(run + 1), static_cast<double>(evolution.runs)});
  }
  evolution.takeovers.resize(payoffs.size());
  for (std::size_t generation = 0; generation < members.size(); ++generation) {
    for (std::size_t row = 0; row < payoffs.size(); ++row) {
      const auto takeovers = evolution.takeovers[row] += std::llround(ended[generation][row]);
      auto& share = members[generation][row];
      share = (share / static_cast<double>(evolution.population) + static_cast<double>(takeovers)) /
              static_cast<double>(evolution.runs);
    }
  }
}

}  // namespace

Evolution evolve(const Payoffs& payoffs, const EvolutionOptions& options,
                 const runner::Progress& progress) {
  Evolution evolution;
  const auto matrix =
      matrix_of(payoffs, choose_members(payoffs, options, evolution), evolution.shift);
  const auto population = evolution.population;
  auto& shares = evolution.ecological = Shares(1);
  for (const auto members : evolution.start)
    shares[0].push_back(static_cast<double>(members) / static_cast<double>(population));
  while (std::ssize(shares) <= options.generations)
    shares.push_back(next_generation(matrix, shares.back()));
  evolution.runs = options.runs.value_or(
      std::clamp<std::int64_t>(usual_moran_steps / population / population, 20, 1000));
  run_moran(matrix, evolution, progress);
  return evolution;
}

}  // namespace arena::views
