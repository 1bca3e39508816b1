// The tables of a contest: its standings, its stages and its cross table.
#pragma once

#include "engine/store/summary.hpp"
#include "views/table.hpp"

namespace arena::views {

// Cuts a very long name, which would otherwise push every row off the screen.
std::string short_name(const std::string& name);
// "Swiss, 20 games a match"
// Returns how many entrants began a knockout, with those that have withdrawn.
std::int64_t entrants_in(const contest::StageResult& knockout);
// Returns a title for each round, such as "Semi-finals".
std::vector<std::string> knockout_titles(std::int64_t entrants, int seats);
std::string stage_title(const store::Setup& setup, std::size_t index);
// Says what the standings leave out: other shards, and withdrawn entrants. It may be empty.
std::string omissions_text(const store::Setup& setup);
// "score" or "elo"
const char* rating_unit(const store::Summary& summary);

std::string standings_text(const store::Summary& summary, const Palette& palette);
// Returns the table or bracket of each stage. A single stage only gets one if it is a knockout.
std::string stages_text(const store::Summary& summary, const Palette& palette);
std::string cross_table_text(const store::Summary& summary, const Palette& palette);

}  // namespace arena::views
