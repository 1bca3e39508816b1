// What the column Status of Moodle's worksheet says: whether work is final, late, or due at all.
#pragma once

#include "features/classroom/roster.hpp"

namespace arena::classroom {

// Each text is for the teacher, and is empty if nothing is in doubt.
struct StatusDoubts {
  std::string of_a_submission{};
  std::string of_lateness{};
  std::string of_a_zero{};
};

bool status_says_late(const std::string& status);

// By ID; none unless the roster is such a worksheet. `submitters` are those with a submission.
std::map<std::string, StatusDoubts> doubts_of_statuses(const Roster& roster,
                                                       std::size_t marks_column,
                                                       const std::set<std::string>& submitters);

}  // namespace arena::classroom
