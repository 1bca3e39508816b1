#pragma once

#include <vector>

#include "contest/evidence.hpp"

namespace arena::contest {

// Maximum-likelihood Bradley-Terry ratings on the Elo scale, with a mean of zero. They exist only
// if a chain of wins or draws leads from each entrant to each other. Otherwise each entrant is also
// given one draw against an average opponent.
class Ratings {
 public:
  explicit Ratings(const Evidence& evidence);

  double elo(EntrantId entrant) const { return elo_[entrant]; }
  // Standard errors, from the Fisher information.
  double error(EntrantId entrant) const;
  double error_of_difference(EntrantId one, EntrantId other) const;

 private:
  double covariance(EntrantId one, EntrantId other) const {
    return covariance_[one * elo_.size() + other];
  }

  std::vector<double> elo_;
  std::vector<double> covariance_;
};

}  // namespace arena::contest
