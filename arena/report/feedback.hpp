// The files that go with a gradebook.
#pragma once

#include "classroom/grade.hpp"

namespace arena::report {

// For the student. It names no classmate.
std::string feedback_text(const classroom::Grading& grading, const classroom::Mark& mark,
                          const std::optional<classroom::Keepsake>& keepsake);

// For the teacher, as CSV. Every column is public, and stays for good.
std::string details_table(const classroom::Grading& grading);

// "75% of the wins against markov"
std::string goal_text(const classroom::Goal& goal);
// Lines to go below the goals, if any of them has a range.
std::string ranges_text(const classroom::Scheme& scheme);

}  // namespace arena::report
