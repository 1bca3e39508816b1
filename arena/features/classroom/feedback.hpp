// The files that go with a gradebook.
#pragma once

#include "features/classroom/grade.hpp"

namespace arena::classroom {

// For the student. It names no classmate.
std::string feedback_text(const Grading& grading, const Mark& mark,
                          const std::optional<Keepsake>& keepsake);

// For the teacher, as CSV. Every column is public, and stays for good.
std::string details_table(const Grading& grading);

// "75% of the wins against markov"
std::string goal_text(const Goal& goal);
// Lines to go below the goals, if any of them has a range.
std::string ranges_text(const Scheme& scheme);

}  // namespace arena::classroom
