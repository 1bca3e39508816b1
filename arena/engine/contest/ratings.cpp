// The only file that includes Eigen, which is slow to compile.
#include "engine/contest/ratings.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace arena::contest {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double elo_per_unit = 400 / std::numbers::ln10;
constexpr int max_steps = 200;

struct Meeting {
  Pair pair;
  double games;
  double wins;  // of the first member
};

// Returns true if a chain of games leads from entrant 0 to every other entrant. With `by_winning`,
// each link is a win or a draw. Otherwise it is a loss or a draw.
bool reaches_all(const std::vector<Meeting>& meetings, std::size_t entrants, bool by_winning) {
  std::vector<std::vector<EntrantId>> next(entrants);
  for (const auto& [pair, games, wins] : meetings) {
    if (by_winning ? wins > 0 : wins < games) next[pair[0]].push_back(pair[1]);
    if (by_winning ? wins < games : wins > 0) next[pair[1]].push_back(pair[0]);
  }
  std::vector<bool> seen(entrants);
  std::vector<EntrantId> reached = {0};
  seen[0] = true;
  for (std::size_t index = 0; index < reached.size(); ++index) {
    for (const auto entrant : next[reached[index]]) {
      if (!seen[entrant]) reached.push_back(entrant);
      seen[entrant] = true;
    }
  }
  return reached.size() == entrants;
}

double chance_of_winning(double lead) { return 1 / (1 + std::exp(-lead)); }
double log_chance_of_winning(double lead) {
  return std::min(lead, 0.0) - std::log1p(std::exp(-std::abs(lead)));
}

// Adds a variance for both entrants. Their covariance is negative, as one loses what the other
// wins.
void add_to_both(MatrixXd& matrix, Pair pair, double variance) {
  for (const int member : {0, 1}) {
    matrix(pair[member], pair[member]) += variance;
    matrix(pair[member], pair[1 - member]) -= variance;
  }
}

// The likelihood of the results. A lead of 1 in strength means odds of e to 1.
class Likelihood {
 public:
  // Each entrant is given `draws` extra draws, if the ratings would not exist without them.
  Likelihood(const Evidence& evidence, PairEvidence::Sums (PairEvidence::*games)() const,
             double draws)
      : draws_(draws) {
    for (const auto& pair : evidence.pairs()) {
      const auto sums = (pair.*games)();
      meetings_.push_back({pair.pair(), sums.games, sums.wins});
    }
    adds_draws_ = !reaches_all(meetings_, evidence.entrants(), true) ||
                  !reaches_all(meetings_, evidence.entrants(), false);
  }

  double logarithm(const VectorXd& strength) const {
    double sum = 0;
    const auto add = [&](double lead, double games, double wins) {
      sum += games * log_chance_of_winning(lead) - (games - wins) * lead;
    };
    for (const auto& [pair, games, wins] : meetings_) {
      add(strength[pair[0]] - strength[pair[1]], games, wins);
    }
    for (Eigen::Index one = 0; adds_draws_ && one < strength.size(); ++one) {
      add(strength[one], draws_, draws_ / 2);
    }
    return sum;
  }

  void differentiate(const VectorXd& strength, VectorXd& slope, MatrixXd& information) const {
    slope.setZero(strength.size());
    // Games determine only differences. The constant fixes the mean, which is subtracted later.
    information.setConstant(strength.size(), strength.size(), adds_draws_ ? 0 : 1);
    for (const auto& [pair, games, wins] : meetings_) {
      const double chance = chance_of_winning(strength[pair[0]] - strength[pair[1]]);
      slope[pair[0]] += wins - games * chance;
      slope[pair[1]] -= wins - games * chance;
      add_to_both(information, pair, games * chance * (1 - chance));
    }
    for (Eigen::Index one = 0; adds_draws_ && one < strength.size(); ++one) {
      const double chance = chance_of_winning(strength[one]);
      slope[one] += draws_ * (0.5 - chance);
      information(one, one) += draws_ * chance * (1 - chance);
    }
    // Groups of very different strength can leave almost no information about the gap between them.
    information.diagonal().array() += 1e-9;
  }

 private:
  std::vector<Meeting> meetings_;
  double draws_;
  bool adds_draws_ = false;
};

struct Maximum {
  VectorXd strength;
  // How much each rating would change, in Elo, if an entrant had one more win. The mean stays zero.
  MatrixXd response;

  std::vector<double> elo() const {
    const VectorXd centred = (strength.array() - strength.mean()) * elo_per_unit;
    return {centred.begin(), centred.end()};
  }
  MatrixXd fishers_covariance() const {
    return (response.colwise() - response.rowwise().mean()) * elo_per_unit;
  }
};

// Uses Newton's method. A step that goes too far is halved.
Maximum maximum_of(const Likelihood& likelihood, Eigen::Index entrants) {
  VectorXd strength = VectorXd::Zero(entrants);
  VectorXd slope;
  MatrixXd information;
  Eigen::LLT<MatrixXd> factors;
  for (int steps = 0; steps < max_steps; ++steps) {
    likelihood.differentiate(strength, slope, information);
    VectorXd step = factors.compute(information).solve(slope);
    if (step.dot(slope) < 1e-14) break;
    const double before = likelihood.logarithm(strength);
    while (step.norm() > 1e-3 && likelihood.logarithm(strength + step) < before) step /= 2;
    strength += step;
  }
  MatrixXd response = MatrixXd::Identity(entrants, entrants);
  factors.solveInPlace(response);
  const Eigen::RowVectorXd means = response.colwise().mean();
  response.rowwise() -= means;
  response *= elo_per_unit;
  return {std::move(strength), std::move(response)};
}

// Returns a factor for each pair: the variance of its wins, relative to that of independent games.
// It leaves out the variance that is measured across the stage's deals. Where nothing can be
// measured, games that share their luck count as one.
std::vector<double> variance_factors(const Evidence& evidence) {
  std::vector<double> on_one_deal(evidence.entrants());
  for (EntrantId entrant = 0; entrant < evidence.entrants(); ++entrant) {
    on_one_deal[entrant] = evidence.by_deal().on_a_single_deal(entrant).games;
  }
  std::vector<double> factors;
  for (const auto& pair : evidence.pairs()) {
    factors.push_back(pair.luck() == Luck::of_the_stage
                          ? std::max(on_one_deal[pair.pair()[0]], on_one_deal[pair.pair()[1]])
                          : pair.distinct().games / pair.observations());
  }
  return factors;
}

MatrixXd sandwich_covariance(const Evidence& evidence, const Maximum& fit) {
  const auto entrants = fit.strength.size();
  const auto factors = variance_factors(evidence);
  // Usually all pairs have the same factor, and the slow product below is not needed.
  const auto [min_factor, max_factor] = std::ranges::minmax(factors);
  MatrixXd covariance = min_factor * fit.fishers_covariance();
  if (max_factor > min_factor) {
    MatrixXd rest = MatrixXd::Zero(entrants, entrants);
    for (std::size_t index = 0; index < factors.size(); ++index) {
      const auto& pair = evidence.pairs()[index];
      const auto [one, other] = pair.pair();
      const double chance = chance_of_winning(fit.strength[one] - fit.strength[other]);
      add_to_both(rest, pair.pair(),
                  (factors[index] - min_factor) * pair.played().games * chance * (1 - chance));
    }
    const MatrixXd half = fit.response * rest;
    covariance.noalias() += half * fit.response.transpose();
  }
  MatrixXd deviations;  // by entrant and deal
  for (Eigen::Index entrant = 0; entrant < entrants; ++entrant) {
    const auto row = evidence.by_deal().deviations(entrant, &DealTotals::Total::wins);
    if (entrant == 0) deviations.resize(entrants, std::ssize(row));
    deviations.row(entrant) = Eigen::RowVectorXd::Map(row.data(), std::ssize(row));
  }
  const MatrixXd shifts = fit.response * deviations;
  covariance.noalias() += shifts * shifts.transpose();
  return covariance;
}

std::vector<double> values_of(const MatrixXd& matrix) {
  return {matrix.data(), matrix.data() + matrix.size()};
}

}  // namespace

Ratings::Ratings(const Evidence& evidence) {
  const auto entrants = static_cast<Eigen::Index>(evidence.entrants());
  if (entrants == 0) return;
  auto fit = maximum_of(Likelihood(evidence, &PairEvidence::distinct, 1), entrants);
  distinct_ = {fit.elo(), values_of(fit.fishers_covariance())};
  double played = 0;
  double distinct = 0;
  bool shares_luck = false;
  for (const auto& pair : evidence.pairs()) {
    played += pair.played().games;
    distinct += pair.distinct().games;
    shares_luck = shares_luck || pair.luck() != Luck::own;
  }
  // The added draws grow with the repeats, so that repeating every game changes no rating.
  if (played > distinct) {
    fit = maximum_of(Likelihood(evidence, &PairEvidence::played, played / distinct), entrants);
  }
  played_.elo = fit.elo();
  if (shares_luck || played > distinct)
    played_.covariance = values_of(sandwich_covariance(evidence, fit));
}

double Ratings::Fit::error(EntrantId entrant) const {
  return covariance.empty() ? 0 : std::sqrt(std::max(0.0, covariance[entrant * (elo.size() + 1)]));
}

double Ratings::Fit::error_of_difference(EntrantId one, EntrantId other) const {
  if (covariance.empty()) return 0;
  const auto at = [&](EntrantId row, EntrantId column) {
    return covariance[row * elo.size() + column];
  };
  return std::sqrt(std::max(0.0, at(one, one) + at(other, other) - 2 * at(one, other)));
}

double Ratings::error(EntrantId entrant) const {
  return std::max(played_.error(entrant), distinct_.error(entrant));
}

double Ratings::error_of_difference(EntrantId one, EntrantId other) const {
  return std::max(played_.error_of_difference(one, other),
                  distinct_.error_of_difference(one, other));
}

Estimate Ratings::of(EntrantId entrant) const {
  const double margin = z95 * error(entrant);
  return {elo(entrant), elo(entrant) - margin, elo(entrant) + margin};
}

Lead Ratings::lead(EntrantId one, EntrantId other) const {
  const double size = elo(one) - elo(other);
  const double without_repeats = distinct_.elo[one] - distinct_.elo[other];
  if (size * without_repeats <= 0) return {};
  return {size, z95 * std::max(played_.error_of_difference(one, other),
                               distinct_.error_of_difference(one, other) * size / without_repeats)};
}

}  // namespace arena::contest
