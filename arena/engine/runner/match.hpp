#pragma once

#include <variant>

#include "engine/runner/check.hpp"
#include "engine/runner/match_scorer.hpp"

namespace arena::runner {

// Plays the plan's two named bots, into the results file `out` unless that is empty. If either does
// not load, gives both candidates instead.
std::variant<MatchResult, CheckResult> play_match(const Plan& plan,
                                                  const std::filesystem::path& out,
                                                  const Machine& machine, const Progress& progress);

}  // namespace arena::runner
