#pragma once

#include <vector>

#include "engine/contest/evidence.hpp"
#include "engine/contest/lead.hpp"

namespace arena::contest {

// Each entrant's mean score a game, and how much of it may be luck.
class MeanScores {
 public:
  explicit MeanScores(const Evidence& evidence);

  Estimate of(EntrantId entrant) const;
  Lead lead(EntrantId one, EntrantId other) const;

 private:
  // An estimated variance. Sums of them get their degrees of freedom after Welch and Satterthwaite.
  struct Variance {
    double size = 0;
    double doubt = 0;  // its square over its degrees of freedom

    void add(const Variance& more, double factor = 1);
    double margin() const;
  };

  struct Sample {
    double games = 0;
    double total = 0;
    Variance variance{};               // of the total, from luck that only one pair has
    std::vector<double> deviations{};  // of the total, from the stage's deals

    double share_of_a_game() const { return games > 0 ? 1 / games : 0; }
  };

  static Variance variance_of_total(const PairEvidence::Sums& sample, int member,
                                    double observations, double played);

  const Evidence& evidence_;
  std::vector<Sample> samples_;
};

}  // namespace arena::contest
