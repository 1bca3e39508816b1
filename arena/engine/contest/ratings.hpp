#pragma once

#include <vector>

#include "engine/contest/evidence.hpp"

namespace arena::contest {

// Maximum-likelihood Bradley-Terry ratings on the Elo scale, with a mean of zero. They exist only
// if a chain of wins or draws leads from each entrant to each other. Otherwise each entrant is also
// given one draw against an average opponent.
class Ratings {
 public:
  explicit Ratings(const Evidence& evidence);

  // Uses all games, including repeats, so that more wins against the same opponents rate higher.
  double elo(EntrantId entrant) const { return played_.elo[entrant]; }
  // These return the larger of two standard errors. One comes from the Fisher information of the
  // games that are not repeats. The other is a sandwich estimate, which allows for shared luck.
  double error(EntrantId entrant) const;
  double error_of_difference(EntrantId one, EntrantId other) const;

  Estimate of(EntrantId entrant) const;
  // The lead is clear only if it would also be clear without the repeats.
  Lead lead(EntrantId one, EntrantId other) const;

 private:
  struct Fit {
    std::vector<double> elo;
    std::vector<double> covariance;  // empty if it would add nothing to the other fit's

    double error(EntrantId entrant) const;
    double error_of_difference(EntrantId one, EntrantId other) const;
  };

  Fit played_;
  Fit distinct_;
};

}  // namespace arena::contest
