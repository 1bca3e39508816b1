// The goal of the default rubric: to do better than mindless play, and nearly as well as good play.
#pragma once

#include "features/classroom/yardsticks.hpp"

namespace arena::classroom {

struct UsualGoal {
  Goal goal;
  std::vector<Yardstick> yardsticks;  // the lower, then the upper if a bot set it
  std::optional<std::string> warning{};
};

// It is for all games against house bots together, by the measure that ranks the contest.
UsualGoal usual_goal(Yardsticks& yardsticks, const plugin::Rules& rules, double points);

}  // namespace arena::classroom
