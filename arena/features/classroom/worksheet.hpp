// Reads the column Status of Moodle's worksheet, which says whether work is final, late or due.
#pragma once

#include "features/classroom/roster.hpp"

namespace arena::classroom {

// Reasons not to give a mark, written for the teacher. A text is empty if there is no such reason.
struct StatusDoubts {
  std::string about_submission{};  // why a submission may not be the final one
  std::string about_lateness{};    // why it may be late
  std::string about_zero{};        // why a student without a submission should not get a zero
};

bool status_says_late(const std::string& status);
// Reads "2 days 3 hours late". Returns none for any other language than English.
std::optional<Delay> delay_in_status(const std::string& status);

// Returns the doubts by student ID, or none if the roster is not a Moodle worksheet. `submitters`
// are the IDs of the students who have a submission.
std::map<std::string, StatusDoubts> status_doubts(const Roster& roster, std::size_t marks_column,
                                                  const std::set<std::string>& submitters);

}  // namespace arena::classroom
