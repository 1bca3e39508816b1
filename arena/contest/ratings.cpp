// The only file that includes Eigen, which is slow to compile.
#include "contest/ratings.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace arena::contest {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double elo_a_unit = 400 / std::numbers::ln10;
constexpr int most_steps = 200;

struct Meeting {
  Pair pair;
  double games;
  double wins;  // of the first
};

// Whether everybody is reached from entrant 0 by way of games not lost, or else of games not won.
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

// Of strengths on the natural scale, where a lead of 1 is odds of e to 1.
class Likelihood {
 public:
  explicit Likelihood(const Evidence& evidence) {
    for (const auto& pair : evidence.pairs()) {
      const auto sums = pair.sums();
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
      add(strength[one], 1, 0.5);
    }
    return sum;
  }

  void differentiate(const VectorXd& strength, VectorXd& slope, MatrixXd& information) const {
    slope.setZero(strength.size());
    // Games fix only differences. The constant pins the mean, and centring takes it out again.
    information.setConstant(strength.size(), strength.size(), adds_draws_ ? 0 : 1);
    for (const auto& [pair, games, wins] : meetings_) {
      const double chance = chance_of_winning(strength[pair[0]] - strength[pair[1]]);
      const double weight = games * chance * (1 - chance);
      slope[pair[0]] += wins - games * chance;
      slope[pair[1]] -= wins - games * chance;
      for (const int member : {0, 1}) {
        information(pair[member], pair[member]) += weight;
        information(pair[member], pair[1 - member]) -= weight;
      }
    }
    for (Eigen::Index one = 0; adds_draws_ && one < strength.size(); ++one) {
      const double chance = chance_of_winning(strength[one]);
      slope[one] += 0.5 - chance;
      information(one, one) += chance * (1 - chance);
    }
    // Far-apart groups can leave next to no information about the gap between them.
    information.diagonal().array() += 1e-9;
  }

 private:
  std::vector<Meeting> meetings_;
  bool adds_draws_ = false;
};

}  // namespace

Ratings::Ratings(const Evidence& evidence) : elo_(evidence.entrants()) {
  if (elo_.empty()) return;
  const auto count = std::ssize(elo_);
  const Likelihood likelihood(evidence);
  VectorXd strength = VectorXd::Zero(count);
  VectorXd slope;
  MatrixXd information;
  Eigen::LLT<MatrixXd> factors;
  // Newton's method. A step that overshoots is halved.
  for (int steps = 0; steps < most_steps; ++steps) {
    likelihood.differentiate(strength, slope, information);
    VectorXd step = factors.compute(information).solve(slope);
    if (step.dot(slope) < 1e-14) break;
    const double before = likelihood.logarithm(strength);
    while (step.norm() > 1e-3 && likelihood.logarithm(strength + step) < before) step /= 2;
    strength += step;
  }
  VectorXd::Map(elo_.data(), count) = (strength.array() - strength.mean()) * elo_a_unit;

  covariance_.resize(count * count);
  auto covariance = MatrixXd::Map(covariance_.data(), count, count);
  covariance.setIdentity();
  factors.solveInPlace(covariance);
  const VectorXd means = covariance.rowwise().mean();
  covariance.colwise() -= means;
  covariance.rowwise() -= means.transpose();
  covariance.array() = (covariance.array() + means.mean()) * (elo_a_unit * elo_a_unit);
}

double Ratings::error(EntrantId entrant) const {
  return std::sqrt(std::max(0.0, covariance(entrant, entrant)));
}

double Ratings::error_of_difference(EntrantId one, EntrantId other) const {
  return std::sqrt(
      std::max(0.0, covariance(one, one) + covariance(other, other) - 2 * covariance(one, other)));
}

}  // namespace arena::contest
