#include "features/server/server_database.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/server/limits.hpp"

namespace arena::server {

using store::Statement;
using Touched = std::vector<TeamId>;

ServerDatabase::ServerDatabase(const std::filesystem::path& path)
    : database_(open_database_file(path)) {
  prepare_database(database_);
  change([&](Touched& touched) { touched = all_teams(); });
}

void ServerDatabase::change(const std::function<void(Touched&)>& work) {
  const std::scoped_lock lock(mutex_);
  auto next = *state();
  database_.transact([&] {
    Touched touched;
    work(touched);
    for (const auto id : touched)
      next.teams[id] = std::make_shared<const Team>(read_team(database_, id));
    read_contest_state(database_, next);
  });
  state_.set(std::move(next));
}

Touched ServerDatabase::all_teams() const {
  Touched ids;
  for (Statement row(database_, "SELECT id FROM teams"); row.step();) ids.push_back(row.integer(0));
  return ids;
}

void ServerDatabase::require_game(const std::string& game) const {
  const std::scoped_lock lock(mutex_);
  Statement other(database_, "SELECT game FROM event WHERE game != ?");
  if (state()->teams.empty() || !other.with(game).step()) return;
  throw InputError(
      fmt::format("the server's data is of a contest of {}, and is left as it is. For {}, choose "
                  "another --data.",
                  in_quotes(other.text(0)), in_quotes(game)));
}

// Two uploads of each team are checked again. The latest may pass under the new terms. So may the
// last one that ever passed, if the organiser is undoing a change.
void ServerDatabase::renew_verdicts(UploadId last) {
  execute(
      "UPDATE uploads SET verdict = NULL, content = NULL"
      " WHERE terms != (SELECT terms FROM event) AND id IN ("
      " SELECT max(id) FROM uploads WHERE id <= ?1 GROUP BY team UNION"
      " SELECT max(id) FROM uploads WHERE id <= ?1 AND manner IS NOT NULL GROUP BY team)",
      last);
}

bool ServerDatabase::adopt_terms(const std::string& game, const Hash& terms) {
  bool checks_again = false;
  change([&](Touched& touched) {
    if (Statement(database_, "SELECT 1 FROM event WHERE terms = ?").with(terms).step()) return;
    touched = all_teams();
    execute("UPDATE event SET game = ?, terms = ?", game, terms);
    renew_verdicts(INT64_MAX);
    if (const auto frozen = state()->freeze; frozen && frozen->seed.empty())
      renew_verdicts(frozen->last_upload);
    checks_again = Statement(database_, "SELECT 1 FROM uploads").step();
  });
  return checks_again;
}

void ServerDatabase::adopt_deadline(Timestamp configured) {
  change([&](Touched&) {
    if (Statement(database_, "SELECT 1 FROM event WHERE configured_deadline = ?")
            .with(configured)
            .step())
      return;
    if (configured <= now()) {
      throw InputError(
          fmt::format("the deadline, {}, has passed. Give a later one, or leave it out.",
                      timestamp_text(configured)));
    }
    execute("UPDATE event SET deadline = ?1, configured_deadline = ?1", configured);
  });
}

void ServerDatabase::add_teams(std::span<const NewTeam> teams) {
  change([&](Touched& touched) {
    auto id = Statement(database_, "SELECT max(id) FROM teams").first_integer();
    for (const auto& team : teams) {
      touched.push_back(++id);
      execute("INSERT INTO teams VALUES (?, ?, 0)", id, team.name);
      put_secret({Role::team, id}, team.token);
    }
  });
}

void ServerDatabase::add_admin_token(const Hash& digest) {
  update("INSERT INTO secrets VALUES (?, ?, 0)", digest, static_cast<int>(Role::organiser));
}

void ServerDatabase::put_secret(Identity identity, const std::optional<Hash>& digest) {
  const auto role = static_cast<int>(identity.role);
  execute("DELETE FROM secrets WHERE role = ? AND team = ?", role, identity.team);
  if (digest) execute("INSERT INTO secrets VALUES (?, ?, ?)", *digest, role, identity.team);
}

void ServerDatabase::set_team(TeamId team, bool removed, const std::optional<Hash>& token) {
  change([&](Touched& touched) {
    execute("UPDATE teams SET removed = ? WHERE id = ?", removed, team);
    put_secret({Role::team, team}, token);
    touched = {team};
  });
}

void ServerDatabase::replace_secrets(Role role, const std::optional<Hash>& digest) {
  change([&](Touched&) { put_secret({role}, digest); });
}

Upload ServerDatabase::next_upload(TeamId team) const {
  Statement last_number(database_, "SELECT max(number) FROM uploads WHERE team = ?");
  return {1 + Statement(database_, "SELECT max(id) FROM uploads").first_integer(),
          1 + last_number.with(team).first_integer(), now()};
}

Upload ServerDatabase::add_upload(TeamId team, const Files& files) {
  Upload upload;
  std::vector<std::string> names;
  std::int64_t size = 0;
  for (const auto& [path, bytes] : files) {
    names.push_back(cut_to_width(path, 60));
    size += std::ssize(path) + std::ssize(bytes);
  }
  change([&](Touched& touched) {
    upload = next_upload(team);
    upload.label = listed(names, 3);
    execute(
        "INSERT INTO uploads (id, team, number, received, label, stored_bytes) VALUES "
        "(?,?,?,?,?,?)",
        upload.id, team, upload.number, upload.received, upload.label, size);
    for (const auto& [path, bytes] : files)
      execute("INSERT INTO files VALUES (?, ?, ?)", upload.id, path, store::Blob{bytes});
    touched = {team};
  });
  return upload;
}

Upload ServerDatabase::repeat_upload(TeamId team, const Upload& earlier) {
  Upload upload;
  change([&](Touched& touched) {
    upload = next_upload(team);
    execute(
        "INSERT INTO uploads SELECT ?, team, ?, ?, ?, stored_bytes, terms, verdict, has_record,"
        " content, manner, cpu_time_ns, slowest_move_ns, memory, lane_memory, sharing,"
        " nondeterminism, detail, compiler_warnings FROM uploads WHERE id = ?",
        upload.id, upload.number, upload.received, fmt::format("upload {} again", earlier.number),
        earlier.id);
    execute("INSERT INTO files SELECT ?, path, bytes FROM files WHERE upload = ?", upload.id,
            earlier.id);
    execute("INSERT INTO products SELECT ?, record, library FROM products WHERE upload = ?",
            upload.id, earlier.id);
    execute(
        "UPDATE uploads SET verdict = NULL, content = NULL"
        " WHERE id = ? AND terms != (SELECT terms FROM event)",
        upload.id);
    upload = read_upload(database_, team, upload.number).value();
    touched = {team};
  });
  return upload;
}

void ServerDatabase::store_result(TeamId team, UploadId upload, const CheckResult& result) {
  const auto& accepted = result.accepted;
  const auto library = accepted ? std::string_view(accepted->library) : "";
  change([&](Touched& touched) {
    execute(
        "UPDATE uploads SET terms = (SELECT terms FROM event), verdict = ?, detail = ?,"
        " compiler_warnings = ?, has_record = ?, stored_bytes = stored_bytes + ? WHERE id = ?",
        result.verdict, result.detail, result.compiler_warnings, !result.record.empty(),
        std::ssize(library) + std::ssize(result.record), upload);
    execute("REPLACE INTO products VALUES (?, ?, ?)", upload, result.record, store::Blob{library});
    touched = {team};
    if (!accepted) return;
    const auto& entrant = accepted->entrant;
    const auto& profile = entrant.profile.value();
    execute(
        "UPDATE uploads SET content = ?, manner = ?, cpu_time_ns = ?, slowest_move_ns = ?,"
        " memory = ?, lane_memory = ?, sharing = ?, nondeterminism = ? WHERE id = ?",
        entrant.content, entrant.play_hash, profile.cpu_time.count(), profile.slowest_move.count(),
        static_cast<std::int64_t>(profile.memory), static_cast<std::int64_t>(profile.lane_memory),
        static_cast<int>(profile.sharing), entrant.nondeterminism, upload);
  });
}

void ServerDatabase::skip_uploads(TeamId team, std::span<const UploadId> uploads) {
  const std::string detail =
      "The server could not check it, and the organiser went on without it. Upload it again.";
  change([&](Touched& touched) {
    for (const auto upload : uploads) {
      execute("UPDATE uploads SET verdict = ?, detail = ? WHERE id = ? AND verdict IS NULL",
              std::string(not_checked), detail, upload);
    }
    touched = {team};
  });
}

void ServerDatabase::retry_unchecked_uploads() {
  change([&](Touched& touched) {
    execute("UPDATE uploads SET verdict = NULL, detail = NULL WHERE verdict = ?",
            std::string(not_checked));
    touched = all_teams();
  });
}

void ServerDatabase::note_caught_sharing(UploadId upload) {
  update("UPDATE uploads SET sharing = ? WHERE id = ?", static_cast<int>(referee::Sharing::caught),
         upload);
}

std::optional<Upload> ServerDatabase::upload(TeamId team, std::int64_t number) const {
  const std::scoped_lock lock(mutex_);
  return read_upload(database_, team, number);
}

Files ServerDatabase::files_of(UploadId upload) const {
  const std::scoped_lock lock(mutex_);
  Files files;
  Statement row(database_, "SELECT path, bytes FROM files WHERE upload = ?");
  for (row.with(upload); row.step();) files[row.text(0)] = row.text(1);
  return files;
}

std::string ServerDatabase::record_of(UploadId upload) const {
  const std::scoped_lock lock(mutex_);
  Statement row(database_, "SELECT record FROM products WHERE upload = ?");
  return row.with(upload).step() ? row.text(0) : "";
}

AcceptedUpload ServerDatabase::accepted(UploadId upload) const {
  const std::scoped_lock lock(mutex_);
  Statement row(
      database_,
      "SELECT content, manner, cpu_time_ns, slowest_move_ns, memory, lane_memory, sharing,"
      " nondeterminism, library FROM uploads JOIN products ON id = upload WHERE id = ?");
  if (!row.with(upload).step()) database_.damaged("an upload is missing");
  AcceptedUpload found{
      {.name = "", .content = row.hash(0), .settings = {}, .play_hash = row.hash(1)}, row.text(8)};
  found.entrant.profile = {Duration(row.integer(2)), Duration(row.integer(3)),
                           static_cast<std::uint64_t>(row.integer(4)),
                           static_cast<std::uint64_t>(row.integer(5)),
                           static_cast<referee::Sharing>(row.integer(6))};
  if (!row.is_null(7)) found.entrant.nondeterminism = row.text(7);
  return found;
}

UploadId ServerDatabase::last_good(TeamId team, UploadId last) const {
  const std::scoped_lock lock(mutex_);
  return last_good_upload(database_, team, last);
}

void ServerDatabase::add_practice_game(TeamId team, const PracticeGame& game) {
  change([&](Touched& touched) {
    execute("INSERT INTO practice VALUES (NULL, ?, ?, ?, ?)", team, game.summary,
            store::Blob{game.replay}, store::Blob{game.record});
    execute(
        "DELETE FROM practice WHERE id IN (SELECT id FROM (SELECT id, count(*) OVER newer AS games,"
        " sum(length(replay) + length(record)) OVER newer AS bytes FROM practice WHERE team = ?"
        " WINDOW newer AS (ORDER BY id DESC)) WHERE games > 1 AND (games > ? OR bytes > ?))",
        team, max_practice_games_kept, max_practice_bytes_kept);
    touched = {team};
  });
}

std::optional<PracticeGame> ServerDatabase::practice_game(TeamId team, std::int64_t id) const {
  const std::scoped_lock lock(mutex_);
  Statement row(database_,
                "SELECT summary, replay, record FROM practice WHERE team = ? AND id = ?");
  if (!row.with(team, id).step()) return std::nullopt;
  return PracticeGame{row.text(0), row.text(1), row.text(2)};
}

void ServerDatabase::set_deadline(std::optional<Timestamp> deadline) {
  update("UPDATE event SET deadline = ?", deadline);
}

void ServerDatabase::add_run(Timestamp time, UploadId last, Touched& touched) {
  execute("INSERT INTO freezes VALUES (NULL, ?, nullif(?, 0), 0, NULL)", time, last);
  execute("UPDATE event SET projects_finals = 1");
  renew_verdicts(last);
  touched = all_teams();
}

void ServerDatabase::freeze_at(Timestamp time, Touched& touched) {
  const auto last = Statement(database_, "SELECT max(id) FROM uploads WHERE received <= ?")
                        .with(time)
                        .first_integer();
  add_run(time, last, touched);
  execute("UPDATE event SET deadline = NULL");
}

bool ServerDatabase::start_run(std::int64_t number, bool keep_entries) {
  bool is_next = false;
  change([&](Touched& touched) {
    const auto latest = state()->freeze.value_or(Freeze());
    is_next = number == latest.number + 1;
    if (!is_next) return;
    if (keep_entries) return add_run(latest.time, latest.last_upload, touched);
    freeze_at(std::min(now(), state()->deadline.value_or(INT64_MAX)), touched);
  });
  return is_next;
}

void ServerDatabase::freeze_if_due() {
  const auto is_due = [&] { return !state()->freeze && state()->deadline_has_passed(); };
  if (!is_due()) return;
  change([&](Touched& touched) {
    if (is_due()) freeze_at(state()->deadline.value(), touched);
  });
}

std::string ServerDatabase::seed_of(std::int64_t freeze) {
  std::string seed;
  change([&](Touched&) {
    execute(
        "UPDATE freezes AS run SET seed = coalesce(seed, (SELECT max(seed) FROM freezes"
        " WHERE time = run.time AND last_upload IS run.last_upload), ?) WHERE number = ?",
        contest::draw_seed(), freeze);
    Statement row(database_, "SELECT seed FROM freezes WHERE number = ?");
    if (!row.with(freeze).step()) database_.damaged("a freeze is missing");
    seed = row.text(0);
  });
  return seed;
}

void ServerDatabase::set_entries(std::int64_t freeze, std::span<const UploadId> uploads) {
  change([&](Touched& touched) {
    execute("DELETE FROM entries WHERE freeze = ?", freeze);
    for (const auto upload : uploads)
      execute("INSERT INTO entries SELECT ?, team, id FROM uploads WHERE id = ?", freeze, upload);
    touched = all_teams();
  });
}

void ServerDatabase::set_revealed(std::int64_t freeze, std::int64_t rounds) {
  update("UPDATE freezes SET revealed = ? WHERE number = ?", rounds, freeze);
}

void ServerDatabase::set_projects_finals(bool projects_finals) {
  update("UPDATE event SET projects_finals = ?", projects_finals);
}

void ServerDatabase::set_allows_play(bool allows_play) {
  update("UPDATE event SET allows_play = ?", allows_play);
}

}  // namespace arena::server
