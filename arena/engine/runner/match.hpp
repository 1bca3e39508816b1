// A match is a contest of its entrants, with a result of its own and an optional results file.
#pragma once

#include <variant>

#include "engine/runner/check.hpp"
#include "engine/runner/match_scorer.hpp"
#include "engine/runner/outlook.hpp"

namespace arena::runner {

struct MatchPlan : Plan {
  std::filesystem::path out{};    // the results file; if it is empty, nothing is written
  bool has_chosen_length = true;  // if not, the number of games is raised to whole deals
  bool log = false;
  bool trusted = false;
  // In Elo. With a margin, the match stops as soon as the sequential test has decided.
  std::optional<double> margin{};
};

// Plays the plan's named bots against each other. If one of them does not load, returns what
// loading found instead. `on_outlook` is called first if some games will be copies.
std::variant<MatchResult, CheckResult> play_match(MatchPlan plan, const Machine& machine,
                                                  const Progress& progress,
                                                  const OutlookListener& on_outlook);

}  // namespace arena::runner
