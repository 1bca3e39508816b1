// Each command's result, for a program. Every field here is public, and stays for good.
#pragma once

#include <string>

#include "engine/runner/contest.hpp"
#include "engine/runner/match.hpp"

namespace arena::views {

std::string as_json(const runner::CheckResult& checked);
std::string as_json(const runner::MatchResult& match);
std::string as_json(const runner::ContestResult& contest);
std::string as_json(const runner::Preview& preview);

// "score" or "elo"
const char* rating_unit(const store::Summary& summary);
// In quotes.
std::string json_string(std::string_view text);
// To four decimals, so that the last bits of a machine's arithmetic do not show.
double rounded_for_output(double value);

}  // namespace arena::views
