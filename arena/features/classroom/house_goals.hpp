// A rubric's goals, fitted to the house bots of one contest.
#pragma once

#include "features/classroom/usual_goal.hpp"

namespace arena::classroom {

struct Scheme {
  // Its `house` points have become the usual goal, and each goal names its opponent as the results
  // do.
  Rubric rubric;
  Meetings meetings{};                  // the games that count
  std::vector<Yardstick> yardsticks{};  // those that the usual goal lies between
  std::vector<std::string> warnings{};
  double out_of = 0;
};

// Leaves `out_of` to the caller. Throws InputError.
Scheme scheme_for(const Rubric& rubric, const store::Results& results, const plugin::Rules& rules,
                  const admission::Catalogue& catalogue,
                  const std::function<runner::Machine()>& machine,
                  const runner::Progress& progress);

}  // namespace arena::classroom
