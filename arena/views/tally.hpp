// A bot's wins, draws, losses, forfeits and score, as columns of a table and as JSON.
#pragma once

#include <vector>

#include "engine/contest/standings.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::views {

std::vector<Table::Column> with_tally_columns(std::vector<Table::Column> columns);
std::vector<Table::Cell> with_tally(std::vector<Table::Cell> row, const contest::Tally& tally);

Json tally_json(const std::string& name, const contest::Tally& tally);

}  // namespace arena::views
