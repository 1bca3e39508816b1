#include "engine/store/results_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/write_lock.hpp"
#include "engine/store/game_rows.hpp"

namespace arena::store {
namespace {

constexpr FileFormat results_format{0x41524E41 /* "ARNA" */, 2};

// SQLite has no checksums, so each row ends in a seal: a hash of its other columns. Enumerations
// are stored as their numbers.
constexpr const char* schema = R"(
-- These six are the Setup of the latest run.
CREATE TABLE contest (
  name TEXT, seed TEXT, is_match INTEGER, jail_layers TEXT,
  game TEXT, rules_version INTEGER, rules_identity BLOB, ranking INTEGER,
  game_plugin BLOB, game_shipped INTEGER,
  move_time_ns INTEGER, game_time_ns INTEGER, load_time_ns INTEGER,
  memory INTEGER, work_budget INTEGER, determinism INTEGER,
  closed INTEGER, annex TEXT, parts INTEGER,  -- the rows of the next five tables
  shard_count INTEGER, shard_index INTEGER,
  seal INTEGER
);
CREATE TABLE stages (
  position INTEGER PRIMARY KEY, format INTEGER, games INTEGER, swiss_rounds INTEGER, best INTEGER,
  seal INTEGER
);
CREATE TABLE entrants (
  position INTEGER PRIMARY KEY, name TEXT, plugin BLOB, content BLOB,
  house INTEGER, withdrawn INTEGER, nondeterminism TEXT, manner BLOB,
  checked INTEGER, cpu_time_ns INTEGER, slowest_move_ns INTEGER, memory INTEGER,
  lane_memory INTEGER, sharing INTEGER, seal INTEGER
);
CREATE TABLE settings (
  owner INTEGER,  -- an entrant's position, or -1 for the game
  position INTEGER, name TEXT, value TEXT, seal INTEGER, UNIQUE (owner, position)
);
CREATE TABLE rejected (name TEXT UNIQUE, verdict TEXT, detail TEXT, seal INTEGER);
CREATE TABLE dossiers (
  name TEXT UNIQUE, likeness BLOB, compiler_warnings TEXT, failed_game TEXT, seal INTEGER
);

-- These three keep all that was ever played here.
CREATE TABLE plugins (hash BLOB UNIQUE, bytes BLOB, seal INTEGER);
CREATE TABLE players (id INTEGER PRIMARY KEY, key BLOB UNIQUE, seal INTEGER);
CREATE TABLE games (
  first INTEGER,  -- a player, which has seat 0 in games with an even number
  second INTEGER, number INTEGER, turns INTEGER, moves_hash BLOB,
  -- For each seat. A result is 1, 0 or -1, and a verdict is that of a forfeit.
  score0 INTEGER, result0 INTEGER, verdict0 TEXT, detail0 TEXT,
  score1 INTEGER, result1 INTEGER, verdict1 TEXT, detail1 TEXT,
  moves BLOB,  -- packed as sim/move_log.hpp says; NULL if not recorded
  cpu_time0_ns INTEGER, cpu_time1_ns INTEGER,  -- see referee::PlayedGame
  seal INTEGER, UNIQUE (first, second, number)
);
)";

struct Table {
  const char* name;
  const char* columns;  // without the seal
  const char* constraint = "";
};

constexpr std::array added_in_version_2 = {
    // These eleven belong to the Setup too. `roles` leaves out those with Role::entrant.
    Table{"chance", "deals INTEGER, has_chance INTEGER, seats INTEGER, has_secrets INTEGER"},
    Table{"roles", "entrant INTEGER PRIMARY KEY, role INTEGER"},
    Table{"fingerprints", "dossier INTEGER PRIMARY KEY, fingerprint BLOB"},
    Table{"self_play", "stage INTEGER PRIMARY KEY"},
    Table{"first_move", "time_ns INTEGER"},  // empty if the limit is the usual one
    Table{"likenesses", "entrant INTEGER PRIMARY KEY, likeness BLOB"},
    Table{"without_chance", "entrant INTEGER PRIMARY KEY"},  // see referee::Profile
    // See contest::ChosenGames. `entrants` is a text of positions, such as "3,14".
    Table{"chosen", "position INTEGER PRIMARY KEY, entrants TEXT, first INTEGER, count INTEGER"},
    Table{"python_time", "percent INTEGER"},  // empty if it is 100
    Table{"python", "program TEXT, version TEXT"},
    Table{"python_packages", "name TEXT UNIQUE, version TEXT"},
    // The clock readings of each seat, for the games that have any. See plugin/clock_readings.hpp.
    Table{"readings", "first INTEGER, second INTEGER, number INTEGER, seat0 BLOB, seat1 BLOB",
          ", UNIQUE (first, second, number)"},
    // These two replace `games` and `readings` for more than two seats. `players` is a text such as
    // ",3,1,4,", in the order of the members. See contest/slot.hpp for their seats.
    Table{"table_games", "players TEXT, number INTEGER, turns INTEGER, moves_hash BLOB, moves BLOB",
          ", UNIQUE (players, number)"},
    Table{
        "table_seats",
        "players TEXT, number INTEGER, seat INTEGER, score INTEGER, result INTEGER, verdict TEXT, "
        "detail TEXT, exit_turn INTEGER, cpu_time_ns INTEGER, readings BLOB",
        ", UNIQUE (players, number, seat)"},
    // See admission::TrialReport. The last six columns describe the test game that a bot failed.
    Table{
        "checks",
        "key BLOB UNIQUE, games_passed INTEGER, passed INTEGER, manner BLOB, solo_game_ns INTEGER, "
        "used_move_ns INTEGER, used_game_ns INTEGER, used_load_ns INTEGER, used_memory INTEGER, "
        "used_first_move_ns INTEGER, spent_ns INTEGER, hard_to_beat INTEGER, watches_clock "
        "INTEGER, "
        "cpu_time_ns INTEGER, slowest_move_ns INTEGER, memory INTEGER, lane_memory INTEGER, "
        "sharing INTEGER, uses_chance INTEGER, "
        "rejected INTEGER, verdict TEXT, detail TEXT, moment TEXT, notes TEXT, "
        "turns INTEGER, seats INTEGER, moves BLOB, readings BLOB, forfeit INTEGER, "
        "exit_turn INTEGER"},
};

InputError file_error(const std::filesystem::path& path, const std::string& reason,
                      const std::string& advice) {
  return InputError(fmt::format("{} {}. {}", in_quotes(path.string()), reason, advice));
}

// Throws InputError unless the file is empty, or is a results file that this arena can read.
void check_kind(const Descriptor& file, const std::filesystem::path& path, const char* advice) {
  struct stat status {};
  if (fstat(file.get(), &status) != 0) throw_system_error("look at the results file");
  if (!S_ISREG(status.st_mode)) throw file_error(path, "is not an ordinary file", advice);
  const auto version = version_of(file, results_format);
  if (!version) {
    throw file_error(path, "is not a results file of the arena, and is left as it is", advice);
  }
  if (*version > results_format.version) {
    throw file_error(path,
                     fmt::format("has results format {}, and this arena reads formats up to {}",
                                 *version, results_format.version),
                     "Use a newer arena.");
  }
}

}  // namespace

Database claim_results_file(const std::filesystem::path& path) {
  constexpr const char* advice = "Choose another --out.";
  std::error_code error;
  std::filesystem::create_directories(path.parent_path(), error);
  throw_if_machine_failed("make the folder for the results", error.value());
  // Only its owner may read it: it holds the seed and other people's bots.
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0600));
  if (!file) {
    throw_if_machine_failed("make the results file");
    throw file_error(path, fmt::format("cannot be written ({})", system_reason()), advice);
  }
  check_kind(file, path, advice);
  auto lock = WriteLock::try_take(std::move(file), path);
  if (!lock) {
    throw file_error(path, "is in use by another run",
                     "Wait for that one, or choose another --out.");
  }
  return {path, std::move(lock)};
}

Database open_results_file(const std::filesystem::path& path) {
  constexpr const char* advice = "Name a file that `arena run`, `match --out` or `merge` wrote.";
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  if (!file) {
    throw_if_machine_failed("open the results file");
    throw file_error(path, fmt::format("cannot be read ({})", system_reason()), advice);
  }
  check_kind(file, path, advice);
  return {path, Database::AsSnapshot()};
}

bool has_schema(const Database& database) {
  return Statement(database, "SELECT 1 FROM sqlite_schema").step();
}

bool has_table(const Database& database, const std::string& name) {
  return Statement(database, "SELECT 1 FROM sqlite_schema WHERE name = ?").with(name).step();
}

void change_with_schema(Database& database, const std::function<void()>& change) {
  database.start_log(results_format);
  // With a write-ahead log, this makes commits so cheap that each heat can have one.
  database.execute("PRAGMA synchronous = NORMAL");
  const auto version = Statement(database, "PRAGMA user_version").first_integer();
  database.transact([&] {
    if (!has_schema(database)) database.execute(schema);
    for (const auto& [name, columns, constraint] : added_in_version_2) {
      if (has_table(database, name)) continue;
      database.execute(
          results_format.marking() +
          fmt::format("CREATE TABLE {} ({}, seal INTEGER{})", name, columns, constraint));
    }
    change();
  });
  // An older arena looks for the version in the file itself, and not in the log.
  if (version != results_format.version) database.execute("PRAGMA wal_checkpoint");
}

bool is_sealed(const Database& database, const std::string& table) {
  for (Statement row(database, ("SELECT * FROM " + table).c_str()); row.step();) {
    if (!row.is_sealed()) return false;
  }
  return true;
}

void check_all_but_games(const Database& database) {
  if (Statement check(database, "PRAGMA integrity_check(1)");
      check.step() && check.text(0) != "ok") {
    database.damaged("its structure is broken");
  }
  std::vector<std::string> tables = {"contest",  "stages",   "entrants", "settings",
                                     "rejected", "dossiers", "plugins",  "players"};
  if (Statement(database, "PRAGMA user_version").first_integer() >= 2) {
    for (const auto& added : added_in_version_2) tables.emplace_back(added.name);
    for (const char* table : game_tables) std::erase(tables, table);
  }
  for (const auto& table : tables) {
    if (!is_sealed(database, table))
      database.damaged(fmt::format("its table `{}` has been changed", table));
  }
}

}  // namespace arena::store
