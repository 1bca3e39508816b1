#pragma once

#include "engine/admission/admission.hpp"
#include "views/table.hpp"
#include "features/contest/build.hpp"
#include "features/contest/check_games.hpp"
#include "engine/store/summary.hpp"

namespace arena::views {

using store::finding_of;
store::Finding finding_of(const admission::Candidate& candidate, const contest::Limits& limits);
store::Finding finding_of(const contests::CheckedGame& game);

// For a bot that has passed: what could yet go wrong for it.
std::vector<std::string> warnings_of(const admission::Candidate& candidate,
                                     const contest::Limits& limits);
// For a game that has passed: what the suite could not try.
std::vector<std::string> warnings_of(const admission::GameReport& report);

// "name: verdict", and the detail indented below it.
std::string finding_text(const store::Finding& finding, const Palette& palette);
store::Finding finding_of(const contests::BuildResult& built);

}  // namespace arena::views
