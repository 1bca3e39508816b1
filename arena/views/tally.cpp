#include "views/tally.hpp"

#include "base/words.hpp"

namespace arena::views {

std::vector<Table::Column> with_tally_columns(std::vector<Table::Column> columns) {
  columns.insert(columns.end(), {{"Wins"}, {"Draws"}, {"Losses"}, {"Forfeits"}, {"Score"}});
  return columns;
}

std::vector<Table::Cell> with_tally(std::vector<Table::Cell> row, const contest::Tally& tally) {
  row.insert(row.end(),
             {{grouped(tally.wins)},
              {grouped(tally.draws)},
              {grouped(tally.losses)},
              {grouped(tally.forfeits), tally.forfeits > 0 ? TextStyle::bad : TextStyle::plain},
              {grouped(tally.score)}});
  return row;
}

Json tally_json(const std::string& name, const contest::Tally& tally) {
  return {{"name", name},           {"wins", tally.wins},         {"draws", tally.draws},
          {"losses", tally.losses}, {"forfeits", tally.forfeits}, {"score", tally.score}};
}

}  // namespace arena::views
