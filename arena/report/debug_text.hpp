#pragma once

#include "report/table.hpp"
#include "run/debug.hpp"

namespace arena::report {

// What happened in the recorded game.
std::string record_heading(const store::SeatRecord& record, const plugin::Rules& rules,
                           const Palette& palette);
// What happens now, without the verdict.
std::string debug_detail(const run::DebugResult& result);
std::string as_text(const run::DebugResult& result, const Palette& palette);

}  // namespace arena::report
