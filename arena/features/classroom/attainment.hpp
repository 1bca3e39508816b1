// How far a bot has come towards a goal, and how far chance could have moved that.
#pragma once

#include "features/classroom/meetings.hpp"

namespace arena::classroom {

struct Attainment {
  Goal goal;
  std::optional<double> value{};  // none if it did not play
  bool is_met = false;
  double earned = 0;  // of the goal's points
  double least = 0;   // that chance could have given instead, at 95%
  double most = 0;
  bool is_close = false;  // chance could move more than a fifth of the goal's points
  // For each pair, in all. None for a tie in the ranking, which more games need not break.
  std::optional<std::int64_t> games_to_settle{};
};

Attainment attainment_in(const Meeting& meeting, const Goal& goal);
// For a place among the students, whom the house bots do not push down.
Attainment attainment_in(const store::Summary& summary, const std::string& name, const Goal& goal);

}  // namespace arena::classroom
