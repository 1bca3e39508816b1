// Each command's result, for a person.
#pragma once

#include <string>

#include "engine/runner/contest.hpp"
#include "engine/runner/match.hpp"
#include "views/rows.hpp"
#include "views/table.hpp"

namespace arena::views {

std::string as_text(const runner::CheckResult& checked, const Palette& palette);
std::string as_text(const runner::MatchResult& match, const Palette& palette);
std::string as_text(const runner::ContestResult& contest, const Palette& palette);
std::string as_text(const runner::Preview& preview, const Palette& palette);

// Each side's games, rounds and first forfeit.
std::string tallies_text(const runner::MatchResult& match, const Palette& palette);
// What a bot printed. Each line is behind a bar, so that none can pass for the arena's own.
std::string behind_bars(const std::string& printed, const std::string& indent);
// The part of a match's text that --log adds.
std::string log_text(const runner::MatchResult& match, const Palette& palette);

}  // namespace arena::views
