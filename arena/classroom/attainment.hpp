// Whether a bot has reached a goal, and whether chance could have had it otherwise.
#pragma once

#include "classroom/meetings.hpp"
#include "classroom/rubric.hpp"

namespace arena::classroom {

struct Attainment {
  Goal goal;
  std::optional<double> value{};  // none if it did not play
  bool is_met = false;
  bool is_close = false;  // within chance of the threshold, at 95%
  // For each pair, in all. None for a tie in the ranking, which more games need not break.
  std::optional<std::int64_t> games_to_settle{};
};

Attainment attainment_in(const Meeting& meeting, const Goal& goal);
// For a place among the students, whom the house bots do not push down.
Attainment attainment_in(const store::Summary& summary, const std::string& name, const Goal& goal);

}  // namespace arena::classroom
