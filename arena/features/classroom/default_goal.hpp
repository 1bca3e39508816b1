// The goal of the default rubric: to do better than trivial bots, and nearly as well as a good bot.
#pragma once

#include "features/classroom/reference_bots.hpp"

namespace arena::classroom {

struct DefaultGoal {
  Goal goal;
  std::vector<ReferenceResult> references;  // the lower end, then the upper end if a bot set it
  std::optional<std::string> warning{};
};

// The goal counts the games against all house bots together, by the measure that ranks the contest.
DefaultGoal default_goal(ReferenceBots& references, const plugin::Rules& rules, double points);

}  // namespace arena::classroom
