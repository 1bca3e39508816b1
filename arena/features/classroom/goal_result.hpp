// How many of a goal's points a bot earned, and how much luck could have changed that.
#pragma once

#include "features/classroom/meetings.hpp"

namespace arena::classroom {

struct GoalResult {
  Goal goal;
  std::optional<double> value{};  // the share of wins, mean score or place; none if it did not play
  bool is_met = false;
  double earned = 0;  // points
  // These two are the ends of the 95% confidence interval of `earned`.
  double min_earned = 0;
  double max_earned = 0;
  bool is_close = false;  // luck could change more than a fifth of the goal's points
  // The total number of games for each pair that should make a close result clear. None for a tie
  // in the ranking, which more games may not break.
  std::optional<std::int64_t> games_to_settle{};
};

// For a goal of wins or of score against house bots.
GoalResult evaluate_goal(const Meeting& meeting, const Goal& goal);
// For a goal of a place in the class. House bots are not counted in the places.
GoalResult evaluate_goal(const store::Summary& summary, const std::string& name, const Goal& goal);

}  // namespace arena::classroom
