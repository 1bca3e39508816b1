#pragma once

#include "engine/admission/admission.hpp"
#include "engine/store/summary.hpp"
#include "views/table.hpp"

namespace arena::views {

using store::finding_of;
store::Finding finding_of(const admission::Candidate& candidate, const contest::Limits& limits);

// For a bot that has passed: what could yet go wrong for it.
std::vector<std::string> warnings_of(const admission::Candidate& candidate,
                                     const contest::Limits& limits);

// "name: verdict", and the detail indented below it.
std::string finding_text(const store::Finding& finding, const Palette& palette);

}  // namespace arena::views
