#include "store/results_file.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena::store {
namespace {

constexpr std::uint32_t application_id = 0x41524E41;  // "ARNA"
constexpr std::uint32_t format_version = 1;

constexpr const char* schema = R"(
CREATE TABLE contest (
  name TEXT NOT NULL,
  seed TEXT NOT NULL,
  terms TEXT NOT NULL,           -- the rules and limits, as one line
  rules TEXT NOT NULL,           -- the game's name and settings
  game_plugin BLOB NOT NULL,
  move_time_ns INTEGER NOT NULL,
  game_time_ns INTEGER NOT NULL,
  load_time_ns INTEGER NOT NULL,
  memory INTEGER NOT NULL,
  work_budget INTEGER NOT NULL,
  jail_layers TEXT NOT NULL      -- of the latest run
);
CREATE TABLE plugins (hash BLOB PRIMARY KEY, bytes BLOB NOT NULL);
-- `entrants` and `schedule` are those of the latest run.
CREATE TABLE entrants (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  house INTEGER NOT NULL,
  plugin BLOB,                   -- NULL if it was rejected
  settings TEXT NOT NULL,
  verdict TEXT NOT NULL,         -- for one that was admitted, "ok" or what it was let off
  detail TEXT NOT NULL
);
CREATE TABLE schedule (
  stage INTEGER NOT NULL,
  round INTEGER NOT NULL,
  first INTEGER NOT NULL,        -- has seat 0 in games with an even number
  second INTEGER NOT NULL,
  number INTEGER NOT NULL,
  key BLOB NOT NULL,
  PRIMARY KEY (stage, round, first, second, number)
) WITHOUT ROWID;
-- Every game ever played here, by the hash of all that determines it. Columns count seats.
CREATE TABLE games (
  id INTEGER PRIMARY KEY,
  key BLOB NOT NULL UNIQUE,
  score0 INTEGER NOT NULL,
  score1 INTEGER NOT NULL,
  result0 INTEGER NOT NULL,      -- 1, 0 or -1
  result1 INTEGER NOT NULL,
  turns INTEGER NOT NULL,
  hash BLOB NOT NULL,
  moves BLOB                     -- packed as sim/move_log.hpp says
);
CREATE TABLE forfeits (
  key BLOB NOT NULL,
  seat INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  detail TEXT NOT NULL,
  PRIMARY KEY (key, seat)
) WITHOUT ROWID;
)";

}  // namespace

Descriptor claim_results_file(const std::filesystem::path& path) {
  const auto refuse = [&](const std::string& reason, const char* advice = "Choose another --out.") {
    return InputError(in_quotes(path.string()) + " " + reason + ". " + advice);
  };
  std::error_code error;
  std::filesystem::create_directories(path.parent_path(), error);
  throw_if_machine_failed("make the folder for the results", error.value());
  // Only its owner may read it: it holds the seed and other people's bots.
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0600));
  if (!file) throw_if_machine_failed("make the results file");
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) {
    throw refuse("cannot be written (" + system_reason() + ")");
  }
  if (!S_ISREG(status.st_mode)) throw refuse("is not an ordinary file");
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw refuse("is in use by another run", "Wait for that one, or choose another --out.");
  }
  if (status.st_size == 0) return file;

  // Read by hand, because SQLite may write to a database just to open it. The offsets are those of
  // its file format, and the numbers are big-endian.
  std::array<std::uint32_t, 25> header{};
  const bool whole = pread(file.get(), header.data(), sizeof header, 0) == sizeof header;
  if (!whole || ntohl(header[68 / 4]) != application_id) {
    throw refuse("is not a results file of the arena, and is left as it is");
  }
  if (const auto version = ntohl(header[60 / 4]); version != format_version) {
    throw refuse("has results format " + std::to_string(version) +
                     ", and this arena reads format " + std::to_string(format_version),
                 "Use a newer arena, or choose another --out.");
  }
  return file;
}

bool has_schema(const Database& database) {
  return Statement(database, "SELECT 1 FROM sqlite_schema").step();
}

void create_schema(Database& database) {
  database.execute("PRAGMA application_id = " + std::to_string(application_id) +
                   "; PRAGMA user_version = " + std::to_string(format_version) + ";" + schema);
}

}  // namespace arena::store
