// A rubric applied to one contest: its goals, and the games against house bots that they count.
#pragma once

#include "features/classroom/extra_games.hpp"

namespace arena::classroom {

struct MarkingScheme {
  // Here the `house` points have been turned into the default goal, and each goal has its
  // opponent's exact name in the results.
  Rubric rubric;
  Meetings meetings{};                        // the games that count
  std::vector<ReferenceResult> references{};  // the results that set the default goal's range
  // For a student's next step: how the good one of those did against each house bot, what the
  // arena's own house bots do, and a hint for this game.
  std::map<std::string, double> good_play{};
  std::map<std::string, std::string> house_summaries{};
  std::string hint{};
  std::vector<std::string> warnings{};
  double out_of = 0;
};

// Plays extra games if the goals need them. The caller must set `out_of`. Throws InputError.
MarkingScheme make_marking_scheme(const Rubric& rubric, const store::Results& results,
                                  const plugin::Rules& rules, const admission::Catalogue& catalogue,
                                  const std::function<runner::Machine()>& machine,
                                  const runner::Progress& progress);

}  // namespace arena::classroom
