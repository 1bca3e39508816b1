// What `arena match` prints.
#pragma once

#include "views/match.hpp"

namespace arena::contests {

std::string match_text(const runner::MatchResult& match, const views::Palette& palette);
views::Json full_match_json(const runner::MatchResult& match);

}  // namespace arena::contests
