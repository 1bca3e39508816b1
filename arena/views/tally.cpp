#include "views/tally.hpp"

#include "base/words.hpp"

namespace arena::views {

std::vector<Table::Column> with_tally_columns(std::vector<Table::Column> columns, int seats) {
  columns.insert(columns.end(), {{"Wins"}, {"Draws"}, {"Losses"}, {"Forfeits"}, {"Score"}});
  if (seats > 2) columns.push_back({"Beaten"});
  return columns;
}

std::vector<Table::Cell> with_tally(std::vector<Table::Cell> row, const contest::Tally& tally,
                                    int seats) {
  row.insert(row.end(),
             {{grouped(tally.wins)},
              {grouped(tally.draws)},
              {grouped(tally.losses)},
              {grouped(tally.forfeits), tally.forfeits > 0 ? TextStyle::bad : TextStyle::plain},
              {grouped(tally.score)}});
  if (seats > 2) row.push_back({beaten_text(tally)});
  return row;
}

Json tally_json(const std::string& name, const contest::Tally& tally, int seats) {
  Json json = {{"name", name},           {"wins", tally.wins},         {"draws", tally.draws},
               {"losses", tally.losses}, {"forfeits", tally.forfeits}, {"score", tally.score}};
  if (seats > 2) json["beaten"] = static_cast<double>(tally.half_wins) / 2;
  return json;
}

std::string beaten_text(const contest::Tally& tally) {
  return grouped(tally.half_wins / 2) + (tally.half_wins % 2 == 0 ? ".0" : ".5");
}

}  // namespace arena::views
