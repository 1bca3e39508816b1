#pragma once

#include <variant>

#include "run/check.hpp"
#include "run/match_scorer.hpp"

namespace arena::run {

// Plays the plan's two named bots, into the results file `out` unless that is empty. If either does
// not load, gives both candidates instead.
std::variant<MatchResult, CheckResult> play_match(const Plan& plan,
                                                  const std::filesystem::path& out,
                                                  const Venue& venue, const Progress& progress);

}  // namespace arena::run
