// The text of the feedback file that each student gets.
#pragma once

#include "features/classroom/grading.hpp"

namespace arena::classroom {

// The first line of every feedback file. A later run recognises its own files by it.
constexpr std::string_view feedback_title = "Feedback on your bot";

// The text never names a student outside this student's team.
std::string feedback_text(const Grading& grading, const Mark& mark);

// The parts of that text which need no student. Each is empty if it has nothing to say.
std::string forfeits_text(const store::Summary& summary, const EntryScore& score);
std::string verdict_text(const EntryScore& score);
std::string meetings_text(std::span<const Meeting> meetings);
// `lateness` and `penalty` are for a line about late work.
std::string calculation_text(const MarkingScheme& scheme, const EntryScore& score,
                             const Lateness& lateness = {}, double penalty = 0);

// Returns a game for the student to replay with `arena debug`, or "". It is the test game that the
// bot failed, a forfeit, or else a short loss against a house bot, so it never shows a classmate's
// moves. Throws InputError if the game's record cannot be made.
std::string example_game_text(const EntryScore& score, const MarkingScheme& scheme,
                              const store::Results& results, const plugin::Rules& rules,
                              const std::function<runner::Machine()>& machine);

// Describes a goal, as in "75% of the wins against markov".
std::string goal_text(const Goal& goal);
// Returns the lines that explain ranges below a table of goals, or "" if no goal has a range.
std::string ranges_text(const MarkingScheme& scheme);

}  // namespace arena::classroom
