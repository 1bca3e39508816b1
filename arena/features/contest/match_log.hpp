// What `arena match --log` adds: each move, its time, and what the bot printed.
#pragma once

#include "views/match.hpp"

namespace arena::contests {

std::string log_text(const runner::MatchResult& match, const views::Palette& palette);
views::Json log_json(const runner::MatchResult& match);

}  // namespace arena::contests
