// The whole result of a contest, as `arena run`, `arena standings` and `arena merge` print it.
#pragma once

#include "engine/runner/contest.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::views {

// The first lines of contest_text: the contest's name, its game and its stages.
std::string contest_header(const store::Setup& setup, const Palette& palette);

std::string contest_text(const runner::ContestResult& contest, const Palette& palette);
Json contest_json(const runner::ContestResult& contest);

}  // namespace arena::views
