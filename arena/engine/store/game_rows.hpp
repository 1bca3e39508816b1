// Reads and writes the rows of a results file that hold games. Games of two seats have one row
// each. Games of more seats have tables of their own, with a further row for each seat.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/referee/jailed_heat.hpp"
#include "engine/store/database.hpp"

namespace arena::store {

struct StoredGame : referee::PlayedGame {
  bool has_moves = false;
};

// The ids of a game's members in the table `players`.
using Players = std::vector<std::int64_t>;

// Those that write must be called inside a transaction.
class GameRows {
 public:
  virtual ~GameRows() = default;

  // Visits the games with numbers from `match.begin` to below `match.end`, in order.
  virtual void read(const Players& players, const contest::Match& match, bool with_moves,
                    const std::function<void(StoredGame&)>& visit) = 0;
  // A game that is already stored stays as it is.
  virtual void add(const Players& players, const StoredGame& game) = 0;
  virtual void remove(const Players& players, std::uint32_t number) = 0;
  // Removes all games of the players that this SQL condition on `id` selects.
  virtual void remove_players(const std::string& condition) = 0;
};

// The database must have its schema, and must outlive the result.
std::unique_ptr<GameRows> game_rows_in(Database& database, int seats);

// The tables with games, which a file of an older format may lack.
inline constexpr std::array game_tables = {"games", "readings", "table_games", "table_seats"};

}  // namespace arena::store
