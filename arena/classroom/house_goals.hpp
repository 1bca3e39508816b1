// A rubric's goals, fitted to the house bots of one contest.
#pragma once

#include "classroom/rubric.hpp"
#include "store/results.hpp"

namespace arena::classroom {

// Its `house` points become the usual goals, or are dropped if there is no house bot. Each goal
// then names its opponent as the results do. Throws InputError.
Rubric fitted_rubric(Rubric rubric, const store::Results& results, const plugin::Rules& rules,
                     const std::function<run::Venue()>& venue);

}  // namespace arena::classroom
