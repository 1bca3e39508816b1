#pragma once

#include "features/debug/debug.hpp"
#include "views/table.hpp"

namespace arena::debug {

// What happened in the recorded game.
std::string record_heading(const store::SeatRecord& record, const plugin::Rules& rules,
                           const views::Palette& palette);
// What happens now, without the verdict.
std::string debug_detail(const DebugResult& result);
std::string as_text(const DebugResult& result, const views::Palette& palette);

}  // namespace arena::debug
