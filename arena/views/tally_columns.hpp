// The columns that a match and the standings have in common.
#pragma once

#include <vector>

#include "base/words.hpp"
#include "engine/contest/standings.hpp"
#include "views/table.hpp"

namespace arena::views {

inline std::vector<Table::Column> with_tally_columns(std::vector<Table::Column> columns) {
  columns.insert(columns.end(), {{"Wins"}, {"Draws"}, {"Losses"}, {"Forfeits"}, {"Score"}});
  return columns;
}

inline std::vector<Table::Cell> with_tally(std::vector<Table::Cell> row,
                                           const contest::Tally& tally) {
  row.insert(row.end(), {{grouped(tally.wins)},
                         {grouped(tally.draws)},
                         {grouped(tally.losses)},
                         {grouped(tally.forfeits), tally.forfeits > 0 ? Ink::bad : Ink::plain},
                         {grouped(tally.score)}});
  return row;
}

}  // namespace arena::views
