// The parts of a contest's text.
#pragma once

#include "engine/store/summary.hpp"
#include "views/table.hpp"

namespace arena::views {

// One very long name should not push every row off the screen.
std::string short_name(const std::string& name);
// "Swiss, 20 games a match"
std::string stage_title(const store::Setup& setup, std::size_t index);
// Lines on what its standings leave out, if anything.
std::string omissions_text(const store::Setup& setup);

std::string standings_text(const store::Summary& summary, const Palette& palette);
std::string stage_table_text(const store::Summary& summary, std::size_t stage,
                             const Palette& palette);
std::string bracket_text(const store::Setup& setup, const contest::StageResult& stage,
                         const Palette& palette);
std::string cross_table_text(const store::Summary& summary, const Palette& palette);

}  // namespace arena::views
