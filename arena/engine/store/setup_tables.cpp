#include "engine/store/setup_tables.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "engine/store/columns.hpp"
#include "engine/store/results_file.hpp"

namespace arena::store {
namespace {

constexpr std::int64_t the_game = -1;  // as the owner of settings

std::vector<plugin::Assignment> read_settings(const Database& database, std::int64_t owner) {
  std::vector<plugin::Assignment> settings;
  Statement row(database, "SELECT name, value FROM settings WHERE owner = ? ORDER BY position");
  for (row.with(owner); row.step();) settings.push_back({row.text(0), row.text(1), ""});
  return settings;
}

void write_settings(const Database& database, std::int64_t owner,
                    const std::vector<plugin::Assignment>& settings) {
  Statement insert(database, "INSERT INTO settings VALUES (?, ?, ?, ?, ?)");
  std::int64_t position = 0;
  for (const auto& setting : settings)
    insert.put_sealed(owner, position++, setting.key, setting.value);
}

// A row's seal says nothing of a row that is gone.
std::int64_t parts_of(const Setup& setup) {
  auto parts = setup.stages.size() + setup.game.settings.size() + setup.rejected.size() +
               setup.entry_reports.size();
  for (const auto& entrant : setup.field) {
    parts += 1 + entrant.settings.size() + (entrant.role != contest::Role::entrant ? 1 : 0);
  }
  for (const auto& entry_report : setup.entry_reports) parts += entry_report.fingerprint ? 1 : 0;
  return static_cast<std::int64_t>(parts);
}

// Gives the number of parts that it should have.
std::int64_t read_contest(const Database& database, Setup& setup) {
  Statement row(database, "SELECT * FROM contest");
  if (!row.step()) database.damaged("it describes no contest");
  Columns next(database, row);
  setup.name = next.text();
  setup.seed = next.text();
  setup.is_match = next.flag();
  setup.jail_layers = next.text();
  setup.game = {next.text(), read_settings(database, the_game),      next.number(0, UINT32_MAX),
                next.hash(), next.up_to(contest::Ranking::by_score), next.hash(),
                next.flag()};
  setup.limits = {next.time(),
                  next.time(),
                  next.time(),
                  next.size(),
                  next.number(1, INT64_MAX),
                  next.up_to(contest::Determinism::warn)};
  setup.closed = next.flag();
  next.text();  // see read_attachment
  const auto parts = next.number(0, INT64_MAX);
  if (!next.is_null()) {
    const auto count = next.number(1, contest::most_shards);
    setup.shard = {next.number(1, count), count};
  }
  return parts;
}

void write_contest(const Database& database, const Setup& setup, const std::string& attachment) {
  const auto& game = setup.game;
  const auto& limits = setup.limits;
  const auto& shard = setup.shard;
  Statement(database,
            "INSERT INTO contest VALUES (?,?,?,?, ?,?,?,?,?,?, ?,?,?,?,?,?, ?,?,?, ?,?, ?)")
      .put_sealed(setup.name, setup.seed, setup.is_match, setup.jail_layers, game.name,
                  game.rules_version, game.identity, static_cast<int>(game.ranking), game.plugin,
                  game.shipped, limits.move_time.count(), limits.game_time.count(),
                  limits.load_time.count(), static_cast<std::int64_t>(limits.memory),
                  limits.work_budget, static_cast<int>(limits.determinism), setup.closed,
                  attachment, parts_of(setup), shard ? std::optional(shard->count) : std::nullopt,
                  shard ? std::optional(shard->index) : std::nullopt);
  write_settings(database, the_game, game.settings);
}

void read_stages(const Database& database, Setup& setup) {
  for (Statement row(database, "SELECT * FROM stages ORDER BY position"); row.step();) {
    Columns next(database, row);
    next.number(std::ssize(setup.stages), contest::most_stages - 1);
    setup.stages.push_back(
        {next.up_to(contest::Format::gauntlet), next.number(1, contest::most_games),
         next.number(0, contest::most_entrants), next.number(0, contest::most_entrants)});
  }
  if (setup.stages.empty()) database.damaged("it has no stage");
}

void read_field(const Database& database, Setup& setup) {
  for (Statement row(database, "SELECT * FROM entrants ORDER BY position"); row.step();) {
    Columns next(database, row);
    const auto position = next.number(std::ssize(setup.field), contest::most_entrants - 1);
    Entrant entrant{next.text(), next.hash(), next.hash(), read_settings(database, position),
                    next.flag(), next.flag()};
    if (auto nondeterminism = next.text(); !nondeterminism.empty()) {
      entrant.nondeterminism = std::move(nondeterminism);
    }
    entrant.manner = next.hash();
    if (next.flag()) {
      entrant.profile = {next.time(), next.time(), next.size(), next.size(),
                         next.up_to(referee::Sharing::caught)};
    }
    if (!setup.field.empty() && entrant.name <= setup.field.back().name) {
      database.damaged("its entrants are out of order");
    }
    setup.field.push_back(std::move(entrant));
  }
  if (setup.is_match && setup.field.size() != sim::seat_count)
    database.damaged("a match lacks two bots");
}

void write_field(const Database& database, const Setup& setup) {
  Statement insert(database, "INSERT INTO entrants VALUES (?,?,?,?,?,?,?,?, ?,?,?,?,?,?, ?)");
  std::int64_t position = 0;
  for (const auto& entrant : setup.field) {
    const auto profile = entrant.profile.value_or(referee::Profile());
    insert.put_sealed(position, entrant.name, entrant.plugin, entrant.content, entrant.house,
                      entrant.withdrawn, entrant.nondeterminism, entrant.manner,
                      entrant.profile.has_value(), profile.cpu_time.count(),
                      profile.slowest_move.count(), static_cast<std::int64_t>(profile.memory),
                      static_cast<std::int64_t>(profile.lane_memory),
                      static_cast<int>(profile.sharing));
    write_settings(database, position++, entrant.settings);
  }
}

void read_chance(const Database& database, Setup& setup) {
  setup.deals = contest::Deals::by_pair;
  if (!has_table(database, "chance")) return;
  Statement chance(database, "SELECT * FROM chance");
  if (!chance.step()) database.damaged("it does not say how its games were dealt");
  Columns facts(database, chance);
  setup.deals = facts.up_to(contest::Deals::shared);
  setup.game.has_chance = facts.flag();
  for (Statement row(database, "SELECT * FROM roles"); row.step();) {
    Columns next(database, row);
    auto& entrant = setup.field[next.number(0, std::ssize(setup.field) - 1)];
    entrant.role = next.up_to(contest::Role::upload);
  }
}

void write_chance(const Database& database, const Setup& setup) {
  Statement(database, "INSERT INTO chance VALUES (?, ?, ?)")
      .put_sealed(static_cast<int>(setup.deals), setup.game.has_chance);
  Statement insert(database, "INSERT INTO roles VALUES (?, ?, ?)");
  for (std::int64_t position = 0; position < std::ssize(setup.field); ++position) {
    const auto role = setup.field[position].role;
    if (role != contest::Role::entrant) insert.put_sealed(position, static_cast<int>(role));
  }
}

void read_fingerprints(const Database& database, Setup& setup) {
  if (!has_table(database, "fingerprints")) return;
  for (Statement row(database, "SELECT * FROM fingerprints"); row.step();) {
    Columns next(database, row);
    auto& entry_report = setup.entry_reports[next.number(0, std::ssize(setup.entry_reports) - 1)];
    entry_report.fingerprint = next.hash();
  }
}

void write_entry_reports(const Database& database, const Setup& setup) {
  Statement entry_reports(database, "INSERT INTO dossiers VALUES (?, ?, ?, ?, ?)");
  Statement fingerprints(database, "INSERT INTO fingerprints VALUES (?, ?, ?)");
  std::int64_t position = 0;
  for (const auto& [name, likeness, compiler_warnings, failed_game, fingerprint] :
       setup.entry_reports) {
    entry_reports.put_sealed(name, likeness, compiler_warnings, failed_game);
    if (fingerprint) fingerprints.put_sealed(position, *fingerprint);
    ++position;
  }
}

}  // namespace

Setup read_setup(const Database& database) {
  Setup setup;
  const auto parts = read_contest(database, setup);
  read_stages(database, setup);
  read_field(database, setup);
  read_chance(database, setup);
  for (Statement row(database, "SELECT * FROM rejected ORDER BY name"); row.step();) {
    setup.rejected.push_back({row.text(0), row.text(1), row.text(2)});
  }
  for (Statement row(database, "SELECT * FROM dossiers ORDER BY name"); row.step();) {
    const auto likeness = row.is_null(1) ? std::nullopt : std::optional(row.hash(1));
    setup.entry_reports.push_back({row.text(0), likeness, row.text(2), row.text(3)});
  }
  read_fingerprints(database, setup);
  if (parts_of(setup) != parts) database.damaged("an entrant or a setting is missing");
  try {
    setup.check_size();
  } catch (const InputError&) {
    database.damaged("it has more games than the limit");
  }
  return setup;
}

std::string read_attachment(const Database& database) {
  Statement row(database, "SELECT annex FROM contest");
  return row.step() ? Columns(database, row).text() : "";
}

void write_setup(Database& database, const Setup& setup, const std::string& attachment) {
  for (const std::string table : {"contest", "settings", "stages", "entrants", "rejected",
                                  "dossiers", "chance", "roles", "fingerprints"}) {
    database.execute("DELETE FROM " + table);
  }
  write_contest(database, setup, attachment);
  Statement stages(database, "INSERT INTO stages VALUES (?, ?, ?, ?, ?, ?)");
  std::int64_t position = 0;
  for (const auto& [format, games, swiss_rounds, best] : setup.stages) {
    stages.put_sealed(position++, static_cast<int>(format), games, swiss_rounds, best);
  }
  write_field(database, setup);
  write_chance(database, setup);
  Statement rejected(database, "INSERT INTO rejected VALUES (?, ?, ?, ?)");
  for (const auto& [name, verdict, detail] : setup.rejected) {
    rejected.put_sealed(name, verdict, detail);
  }
  write_entry_reports(database, setup);
}

}  // namespace arena::store
