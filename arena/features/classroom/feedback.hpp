// The files that go with a gradebook.
#pragma once

#include "features/classroom/grading.hpp"

namespace arena::classroom {

// How each feedback file begins, by which it is known later.
constexpr std::string_view feedback_heading = "Feedback on your bot";

// A game for `arena debug`.
struct Keepsake {
  std::string opponent;  // empty for a test game of the check
  std::string record;
};

// Picks a game for the student to study: the test game that the bot failed, or else a loss against
// a house bot. So it never shows a classmate's moves. Throws InputError if the game's record cannot
// be made.
std::optional<Keepsake> keepsake_of(const Mark& mark, const store::Results& results,
                                    const plugin::Rules& rules,
                                    const std::function<runner::Machine()>& machine);

// For the student. It names no classmate.
std::string feedback_text(const Grading& grading, const Mark& mark,
                          const std::optional<Keepsake>& keepsake);

// "75% of the wins against markov"
std::string goal_text(const Goal& goal);
// Lines to go below the goals, if any of them has a range.
std::string ranges_text(const Scheme& scheme);

}  // namespace arena::classroom
