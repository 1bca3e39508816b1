// The text of the feedback file that each student gets.
#pragma once

#include "features/classroom/grading.hpp"

namespace arena::classroom {

// The first line of every feedback file. A later run recognises its own files by it.
constexpr std::string_view feedback_title = "Feedback on your bot";

// The text never names a student outside this student's team.
std::string feedback_text(const Grading& grading, const Mark& mark);

// Returns a game for the student to replay with `arena debug`, or "". It is the test game that the
// bot failed, or else a loss against a house bot, so it never shows a classmate's moves. Throws
// InputError if the game's record cannot be made.
std::string example_game_text(const Mark& mark, const store::Results& results,
                              const plugin::Rules& rules,
                              const std::function<runner::Machine()>& machine);

// Describes a goal, as in "75% of the wins against markov".
std::string goal_text(const Goal& goal);
// Returns the lines that explain ranges below a table of goals, or "" if no goal has a range.
std::string ranges_text(const MarkingScheme& scheme);

}  // namespace arena::classroom
