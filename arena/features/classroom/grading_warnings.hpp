// What the teacher should know before using the marks. Each function adds to `grading.warnings`.
#pragma once

#include "features/classroom/contest_inputs.hpp"
#include "features/classroom/grading.hpp"

namespace arena::classroom {

// Warns of submissions that belong to no student. Throws InputError if no submission belongs to
// one, because the roster is then probably the wrong one.
void warn_about_unmatched(const Roster& roster, const ClassWork& work, Grading& grading);

// Warns of a missing maximum grade, of files without an owner, and of marks that get replaced.
void warn_about_roster(const Roster& roster, const Register& records, Grading& grading);

// Warns of rejected house bots, and of what has changed since the contest was played.
void warn_about_contest(const ContestInputs& inputs,
                        const std::optional<runner::Configuration>& configured, Grading& grading);

}  // namespace arena::classroom
