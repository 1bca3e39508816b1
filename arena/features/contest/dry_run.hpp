// What `arena run --dry-run` prints.
#pragma once

#include "views/contest.hpp"

namespace arena::contests {

std::string dry_run_text(const runner::Preview& preview, const views::Palette& palette);
views::Json dry_run_json(const runner::Preview& preview);

}  // namespace arena::contests
