#pragma once

#include <vector>

#include "engine/contest/evidence.hpp"

namespace arena::contest {

// Estimates each entrant's mean score per game, with its interval.
class MeanScores {
 public:
  explicit MeanScores(const Evidence& evidence);

  Estimate of(EntrantId entrant) const;
  Lead lead(EntrantId one, EntrantId other) const;

 private:
  // An estimated variance. A sum gets its degrees of freedom by the Welch-Satterthwaite equation.
  struct Variance {
    double size = 0;
    double welch_term = 0;  // size squared, divided by the degrees of freedom

    void add(const Variance& more, double factor = 1);
    double margin() const;
  };

  struct Sample {
    double games = 0;
    double total = 0;
    Variance variance{};               // of the total, from luck that only one pair has
    std::vector<double> deviations{};  // of the total, from the stage's deals

    double weight_per_game() const { return games > 0 ? 1 / games : 0; }
  };

  static Variance variance_of_total(const PairEvidence::Sums& sample, int member,
                                    double observations, double played);

  const Evidence& evidence_;
  std::vector<Sample> samples_;
};

}  // namespace arena::contest
