#include "engine/store/game_rows.hpp"

#include <fmt/format.h>

#include <map>

#include "engine/store/results_file.hpp"

namespace arena::store {
namespace {

// Prepares each statement once, when it is first needed.
class Statements {
 public:
  explicit Statements(Database& database) : database_(database) {}

  // `sql` must be a literal.
  Statement& operator[](const char* sql) {
    return all_.try_emplace(sql, database_, sql).first->second;
  }
  bool has_changed_a_row() {
    auto& changes = (*this)["SELECT changes()"].with();
    const bool has_changed = changes.first_integer() > 0;
    changes.with();
    return has_changed;
  }

 private:
  Database& database_;
  std::map<const char*, Statement> all_;
};

// The columns are the score, the result, the verdict and the detail.
void read_seat(const Database& database, const Statement& row, int first_column, int seat,
               sim::GameRecord& record) {
  record.scores[seat] = row.integer(first_column);
  const auto result = row.integer(first_column + 1);
  if (result < ARENA_LOSS || result > ARENA_WIN) database.damaged("a game has no valid result");
  record.results[seat] = static_cast<sim::Result>(result);
  if (row.is_null(first_column + 2)) return;
  const auto verdict = plugin::verdict_named(row.text(first_column + 2));
  if (!verdict) database.damaged("a forfeit has no valid verdict");
  record.faults[seat] = {*verdict, row.text(first_column + 3)};
}

// The columns are the number, the turns, the hash, whether there are moves, and the moves.
StoredGame read_game(const Statement& row, const contest::Entrants& entrants) {
  StoredGame game{
      {{entrants, static_cast<std::uint32_t>(row.integer(0))}, sim::GameRecord(entrants.size())},
      row.integer(3) != 0};
  game.record.turns = row.integer(1);
  game.record.moves_hash = row.hash(2);
  game.record.moves = row.text(4);
  return game;
}

std::optional<std::string> verdict_of(const std::optional<sim::Fault>& fault) {
  return fault ? std::optional<std::string>(name_of(fault->verdict)) : std::nullopt;
}
std::optional<std::string> detail_of(const std::optional<sim::Fault>& fault) {
  return fault ? std::optional(fault->account()) : std::nullopt;
}
std::optional<Blob> moves_of(const StoredGame& game) {
  return game.has_moves ? std::optional(Blob{game.record.moves}) : std::nullopt;
}

class PairRows : public GameRows {
 public:
  explicit PairRows(Database& database)
      : database_(database), sql_(database), has_readings_(has_table(database, "readings")) {}

  void read(const Players& players, const contest::Match& match, bool with_moves,
            const std::function<void(StoredGame&)>& visit) override {
    auto& row = sql_[R"(
      SELECT number, turns, moves_hash, typeof(moves) = 'blob', CASE WHEN ? THEN moves END,
             score0, result0, verdict0, detail0, cpu_time0_ns,
             score1, result1, verdict1, detail1, cpu_time1_ns
      FROM games WHERE first = ? AND second = ? AND number >= ? AND number < ? ORDER BY number)"];
    for (row.with(with_moves, players[0], players[1], match.begin, match.end); row.step();) {
      auto game = read_game(row, match.entrants);
      for (const int seat : {0, 1}) {
        read_seat(database_, row, 5 + 5 * seat, seat, game.record);
        game.cpu_times[seat] = Duration(row.integer(9 + 5 * seat));
      }
      if (with_moves && has_readings_) read_readings(players, game);
      visit(game);
    }
  }

  void add(const Players& players, const StoredGame& game) override {
    const auto& record = game.record;
    const auto& faults = record.faults;
    sql_["INSERT OR IGNORE INTO games VALUES (?,?,?,?,?, ?,?,?,?, ?,?,?,?, ?, ?,?, ?)"]
        .insert_sealed(players[0], players[1], game.slot.number, record.turns, record.moves_hash,
                       record.scores[0], record.results[0], verdict_of(faults[0]),
                       detail_of(faults[0]), record.scores[1], record.results[1],
                       verdict_of(faults[1]), detail_of(faults[1]), moves_of(game),
                       game.cpu_times[0], game.cpu_times[1]);
    if (!record.has_readings() || !sql_.has_changed_a_row()) return;
    sql_["INSERT OR IGNORE INTO readings VALUES (?,?,?, ?,?, ?)"].insert_sealed(
        players[0], players[1], game.slot.number, Blob{record.readings[0]},
        Blob{record.readings[1]});
  }

  void remove(const Players& players, std::uint32_t number) override {
    remove_where(
        fmt::format("first = {} AND second = {} AND number = {}", players[0], players[1], number));
  }

  void remove_players(const std::string& condition) override {
    remove_where(fmt::format("first IN ({0}) OR second IN ({0})",
                             "SELECT id FROM players WHERE " + condition));
  }

 private:
  void read_readings(const Players& players, StoredGame& game) {
    auto& row =
        sql_["SELECT seat0, seat1 FROM readings WHERE first = ? AND second = ? AND number = ?"];
    for (row.with(players[0], players[1], game.slot.number); row.step();)
      game.record.readings = {row.text(0), row.text(1)};
  }

  void remove_where(const std::string& condition) {
    database_.execute(
        fmt::format("DELETE FROM games WHERE {0}; DELETE FROM readings WHERE {0}", condition));
  }

  Database& database_;
  Statements sql_;
  bool has_readings_;  // format 1 has none
};

class TableRows : public GameRows {
 public:
  explicit TableRows(Database& database) : database_(database), sql_(database) {}

  void read(const Players& players, const contest::Match& match, bool with_moves,
            const std::function<void(StoredGame&)>& visit) override {
    const auto key = key_of(players);
    auto& row = sql_[R"(
      SELECT number, turns, moves_hash, typeof(moves) = 'blob', CASE WHEN ? THEN moves END
      FROM table_games WHERE players = ? AND number >= ? AND number < ? ORDER BY number)"];
    for (row.with(with_moves, key, match.begin, match.end); row.step();) {
      auto game = read_game(row, match.entrants);
      read_seats(key, with_moves, game);
      visit(game);
    }
  }

  void add(const Players& players, const StoredGame& game) override {
    const auto key = key_of(players);
    const auto& record = game.record;
    sql_["INSERT OR IGNORE INTO table_games VALUES (?,?, ?,?,?, ?)"].insert_sealed(
        key, game.slot.number, record.turns, record.moves_hash, moves_of(game));
    if (!sql_.has_changed_a_row()) return;
    for (int seat = 0; seat < record.seats(); ++seat) {
      const auto& fault = record.faults[seat];
      sql_["INSERT INTO table_seats VALUES (?,?,?, ?,?,?,?, ?,?,?, ?)"].insert_sealed(
          key, game.slot.number, seat, record.scores[seat], record.results[seat], verdict_of(fault),
          detail_of(fault), fault ? fault->exit_turn : std::nullopt, game.cpu_times[seat],
          Blob{record.readings[seat]});
    }
  }

  void remove(const Players& players, std::uint32_t number) override {
    remove_where(fmt::format("players = '{}' AND number = {}", key_of(players), number));
  }

  void remove_players(const std::string& condition) override {
    remove_where(fmt::format(
        "EXISTS (SELECT 1 FROM players WHERE ({}) AND instr(players, ',' || id || ','))",
        condition));
  }

 private:
  static std::string key_of(const Players& players) {
    return fmt::format(",{},", fmt::join(players, ","));
  }

  void read_seats(const std::string& key, bool with_readings, StoredGame& game) {
    auto& row = sql_[R"(
      SELECT seat, score, result, verdict, detail, exit_turn, cpu_time_ns,
             CASE WHEN ? THEN readings END
      FROM table_seats WHERE players = ? AND number = ? ORDER BY seat)"];
    auto& record = game.record;
    int seat = 0;
    for (row.with(with_readings, key, game.slot.number); row.step(); ++seat) {
      if (row.integer(0) != seat || seat == record.seats())
        database_.damaged("a game has a seat that does not exist");
      read_seat(database_, row, 1, seat, record);
      if (record.faults[seat] && !row.is_null(5)) record.faults[seat]->exit_turn = row.integer(5);
      game.cpu_times[seat] = Duration(row.integer(6));
      record.readings[seat] = row.text(7);
    }
    if (seat != record.seats()) database_.damaged("a game lacks a seat");
  }

  void remove_where(const std::string& condition) {
    database_.execute(fmt::format(
        "DELETE FROM table_games WHERE {0}; DELETE FROM table_seats WHERE {0}", condition));
  }

  Database& database_;
  Statements sql_;
};

}  // namespace

std::unique_ptr<GameRows> game_rows_in(Database& database, int seats) {
  if (seats == 2) return std::make_unique<PairRows>(database);
  return std::make_unique<TableRows>(database);
}

}  // namespace arena::store
