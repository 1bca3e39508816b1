#include "features/server/database_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/write_lock.hpp"
#include "features/server/limits.hpp"

namespace arena::server {
namespace {

using store::Statement;

constexpr store::FileFormat database_format{0x41524E53 /* "ARNS" */, 2};

// Times are milliseconds since 1970. No upload is ever deleted.
constexpr const char* schema_of_format_1 = R"(
CREATE TABLE event (  -- one row
  game TEXT, terms BLOB,  -- a hash of all that a verdict depends on
  deadline INTEGER, configured_deadline INTEGER, projects_finals INTEGER
);
INSERT INTO event VALUES (NULL, NULL, NULL, NULL, 0);
CREATE TABLE teams (id INTEGER PRIMARY KEY, name TEXT, removed INTEGER);
CREATE TABLE secrets (digest BLOB UNIQUE, role INTEGER, team INTEGER);
CREATE TABLE uploads (
  id INTEGER PRIMARY KEY, team INTEGER, number INTEGER, received INTEGER, label TEXT,
  stored_bytes INTEGER, terms BLOB, verdict TEXT, has_record INTEGER,
  -- These are of one that passed.
  content BLOB, manner BLOB, cpu_time_ns INTEGER, slowest_move_ns INTEGER, memory INTEGER,
  lane_memory INTEGER, sharing INTEGER, nondeterminism TEXT,
  detail TEXT, compiler_warnings TEXT, UNIQUE (team, number)
);
CREATE TABLE files (upload INTEGER, path TEXT, bytes BLOB, UNIQUE (upload, path));
CREATE TABLE products (upload INTEGER PRIMARY KEY, record TEXT, library BLOB);
CREATE TABLE freezes (
  number INTEGER PRIMARY KEY, time INTEGER, last_upload INTEGER, revealed INTEGER, seed TEXT
);
)";

constexpr const char* changes_in_format_2 = R"(
ALTER TABLE event ADD allows_play INTEGER DEFAULT 1;
CREATE TABLE entries (  -- the uploads with which a run of the finals has begun
  freeze INTEGER, team INTEGER, upload INTEGER, UNIQUE (freeze, team)
);
CREATE TABLE practice (  -- only a team's latest are kept
  id INTEGER PRIMARY KEY AUTOINCREMENT, team INTEGER, summary TEXT, replay BLOB, record BLOB
);
CREATE INDEX practice_by_team ON practice (team);
)";

// `which` is the SQL after WHERE. It has two `?`, for `first` and `second`.
std::vector<Upload> uploads_where(const store::Database& database, const std::string& which,
                                  std::int64_t first, std::int64_t second) {
  const auto sql =
      "SELECT id, number, received, label, verdict, detail, compiler_warnings,"
      " content, has_record, verdict IS NOT NULL AND terms != (SELECT terms FROM event),"
      " manner IS NOT NULL AND verdict IS NOT 'ok' FROM uploads WHERE " +
      which;
  Statement row(database, sql.c_str());
  std::vector<Upload> uploads;
  for (row.with(first, second); row.step();) {
    uploads.push_back({row.integer(0), row.integer(1), row.integer(2), row.text(3), row.text(4),
                       row.text(5), row.text(6),
                       row.is_null(7) ? std::nullopt : std::optional(row.hash(7)),
                       row.integer(8) != 0, row.integer(9) != 0, row.integer(10) != 0});
  }
  return uploads;
}

std::optional<Upload> first_of(const std::vector<Upload>& uploads) {
  return uploads.empty() ? std::nullopt : std::optional(uploads.front());
}

std::optional<Upload> upload_with_id(const store::Database& database, TeamId team, UploadId id) {
  return first_of(uploads_where(database, "team = ? AND id = ?", team, id));
}

void read_entry(const store::Database& database, Team& team) {
  Statement run(
      database,
      "SELECT last_upload, (SELECT upload FROM entries WHERE freeze = number AND team = ?)"
      " FROM freezes ORDER BY number DESC");
  if (!run.with(team.id).step()) return;
  const auto last = run.integer(0);
  const auto last_good = last_good_upload(database, team.id, last);
  team.entry = upload_with_id(database, team.id, run.is_null(1) ? last_good : run.integer(1));
  const auto after = std::ranges::upper_bound(team.waiting, last);
  if (after != team.waiting.begin() && after[-1] > last_good)
    team.awaited = upload_with_id(database, team.id, after[-1]);
}

}  // namespace

store::Database open_database_file(const std::filesystem::path& path) {
  const auto refusal = [&](const std::string& reason) {
    return InputError(fmt::format("{} {}", in_quotes(path.string()), reason));
  };
  const auto folder = path.parent_path();
  std::error_code error;
  if (std::filesystem::create_directories(folder, error)) chmod(folder.c_str(), 0700);
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0600));
  if (!file) {
    throw_if_machine_failed("make the server's data");
    throw refusal(fmt::format("cannot be written ({}). Choose another --data.",
                              error ? error.message() : system_reason()));
  }
  const auto version = store::version_of(file, database_format);
  if (!version) throw refusal("is not a server's, and is left as it is. Choose another --data.");
  if (*version > database_format.version) {
    throw refusal(fmt::format("has format {}, and this arena reads format {}. Use a newer arena.",
                              *version, database_format.version));
  }
  auto lock = WriteLock::try_take(std::move(file), path);
  if (!lock) throw refusal("is in use by another server. Stop that one, or choose another --data.");
  return {path, std::move(lock), "server's file"};
}

void prepare_database(store::Database& database) {
  if (Statement check(database, "PRAGMA quick_check(1)"); check.step() && check.text(0) != "ok")
    database.damaged("its structure is broken");
  database.start_log(database_format);
  database.execute("PRAGMA synchronous = FULL");
  const bool is_empty = !Statement(database, "SELECT 1 FROM sqlite_schema").step();
  if (!is_empty && Statement(database, "PRAGMA user_version").first_integer() > 1) return;
  database.transact([&] {
    if (is_empty) database.execute(schema_of_format_1);
    database.execute(changes_in_format_2 + database_format.marking());
  });
}

Team read_team(const store::Database& database, TeamId id) {
  Statement row(database,
                "SELECT name, removed, (SELECT sum(stored_bytes) FROM uploads WHERE team = ?1)"
                " FROM teams WHERE id = ?1");
  if (!row.with(id).step()) database.damaged("a team is missing");
  Team team{id, row.text(0), row.integer(1) != 0};
  team.stored_bytes = row.integer(2);
  team.latest =
      uploads_where(database, "team = ? ORDER BY number DESC LIMIT ?", id, max_listed_uploads);
  team.in_play = upload_with_id(database, id, last_good_upload(database, id, INT64_MAX));
  Statement waiting(database,
                    "SELECT id FROM uploads WHERE team = ? AND verdict IS NULL ORDER BY number");
  for (waiting.with(id); waiting.step();) team.waiting.push_back(waiting.integer(0));
  read_entry(database, team);
  Statement practice(database,
                     "SELECT json_set(summary, '$.id', id) FROM practice WHERE team = ?"
                     " ORDER BY id DESC");
  for (practice.with(id); practice.step();) team.practice.push_back(practice.text(0));
  return team;
}

void read_contest_state(const store::Database& database, ContestState& state) {
  Statement event(database, "SELECT deadline, projects_finals, allows_play FROM event");
  if (!event.step()) database.damaged("its event is missing");
  state.deadline = event.is_null(0) ? std::nullopt : std::optional(event.integer(0));
  state.projects_finals = event.integer(1) != 0;
  state.allows_play = event.integer(2) != 0;
  state.secrets.clear();
  for (Statement row(database, "SELECT * FROM secrets"); row.step();)
    state.secrets[row.hash(0)] = {static_cast<Role>(row.integer(1)), row.integer(2)};
  if (Statement row(database, "SELECT * FROM freezes ORDER BY number DESC"); row.step())
    state.freeze = {row.integer(0), row.integer(1), row.integer(2), row.integer(3), row.text(4)};
}

UploadId last_good_upload(const store::Database& database, TeamId team, UploadId last) {
  return Statement(database,
                   "SELECT id FROM uploads WHERE team = ? AND id <= ? AND verdict = 'ok'"
                   " AND terms = (SELECT terms FROM event) ORDER BY number DESC")
      .with(team, last)
      .first_integer();
}

std::optional<Upload> read_upload(const store::Database& database, TeamId team,
                                  std::int64_t number) {
  return first_of(uploads_where(database, "team = ? AND number = ?", team, number));
}

}  // namespace arena::server
