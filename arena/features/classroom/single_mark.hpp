// The mark of one submission, without a roster and without the rest of the class.
#pragma once

#include "common/archives/problem.hpp"
#include "features/classroom/house_trial.hpp"

namespace arena::classroom {

struct SingleMark {
  HouseTrial trial;
  std::optional<archives::Problem> problem{};  // if the submission holds no one bot
  EntryScore score{};
  std::string example_game{};

  double value() const { return std::round(100 * score.points) / 100; }
};

// The text that a student reads first: the mark, what cost points, and what to try next.
std::string summary_text(const SingleMark& mark);

// Returns the results.json of Gradescope's "Autograder Specifications".
views::Json gradescope_results(const SingleMark& mark);

}  // namespace arena::classroom
