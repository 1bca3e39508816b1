#pragma once

#include <vector>

#include "engine/contest/evidence.hpp"
#include "engine/contest/lead.hpp"

namespace arena::contest {

// Maximum-likelihood Bradley-Terry ratings on the Elo scale, with a mean of zero. They exist only
// if a chain of wins or draws leads from each entrant to each other. Otherwise each entrant is also
// given one draw against an average opponent.
class Ratings {
 public:
  explicit Ratings(const Evidence& evidence);

  // Of all games, repeats too, so that among the same opponents more wins give a higher rating.
  double elo(EntrantId entrant) const { return played_.elo[entrant]; }
  // Standard errors: the larger of two. One is from the Fisher information of the games that are no
  // repeats. The other, a sandwich estimate, allows for the luck that games share.
  double error(EntrantId entrant) const;
  double error_of_difference(EntrantId one, EntrantId other) const;

  Estimate of(EntrantId entrant) const;
  // It is clear only if it would be without the repeats too.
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
