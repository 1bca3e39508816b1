// A bot's wins, draws, losses, forfeits and score, as columns of a table and as JSON.
#pragma once

#include <vector>

#include "engine/contest/standings.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::views {

// With more than two seats, these also give the opponents beaten.
std::vector<Table::Column> with_tally_columns(std::vector<Table::Column> columns, int seats = 2);
std::vector<Table::Cell> with_tally(std::vector<Table::Cell> row, const contest::Tally& tally,
                                    int seats = 2);
Json tally_json(const std::string& name, const contest::Tally& tally, int seats = 2);

// Returns a text such as "1,204.5".
std::string beaten_text(const contest::Tally& tally);

}  // namespace arena::views
