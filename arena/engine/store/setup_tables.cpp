#include "engine/store/setup_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/words.hpp"
#include "engine/store/results_file.hpp"
#include "engine/store/row_reader.hpp"

namespace arena::store {
namespace {

constexpr std::int64_t game_as_owner = -1;  // in the column `settings.owner`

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
    insert.insert_sealed(owner, position++, setting.key, setting.value);
}

// The number of rows is stored too, because seals cannot show that a row is missing.
std::int64_t row_count_of(const Setup& setup) {
  auto parts = setup.stages.size() + setup.game.settings.size() + setup.rejected.size() +
               setup.entry_reports.size();
  for (const auto& entrant : setup.field) {
    parts += 1 + entrant.settings.size() + (entrant.role != contest::Role::entrant ? 1 : 0) +
             (entrant.likeness ? 1 : 0) + (entrant.uses_chance() ? 0 : 1);
  }
  parts += setup.chosen.size();
  parts += std::ranges::count_if(setup.stages, &contest::Stage::self_play);
  parts += setup.limits.has_usual_first_move_time() ? 0 : 1;
  parts += setup.limits.python_time_percent == 100 ? 0 : 1;
  if (setup.python) parts += 1 + setup.python->packages.size();
  for (const auto& entry_report : setup.entry_reports) parts += entry_report.fingerprint ? 1 : 0;
  return static_cast<std::int64_t>(parts);
}

// Returns the number of rows that the other tables should have.
std::int64_t read_contest(const Database& database, Setup& setup) {
  RowReader row(database, "SELECT * FROM contest");
  if (!row.step()) database.damaged("it describes no contest");
  setup.name = row.text();
  setup.seed = row.text();
  setup.is_match = row.flag();
  setup.jail_layers = row.text();
  setup.game = {row.text(), read_settings(database, game_as_owner), row.number(0, UINT32_MAX),
                row.hash(), row.up_to(contest::Ranking::by_score),  row.hash(),
                row.flag()};
  setup.limits = {row.time(),
                  row.time(),
                  row.time(),
                  row.size(),
                  row.number(1, INT64_MAX),
                  row.up_to(contest::Determinism::require)};
  setup.closed = row.flag();
  row.text();  // see read_attachment
  const auto parts = row.number(0, INT64_MAX);
  if (!row.is_null()) {
    const auto count = row.number(1, contest::max_shards);
    setup.shard = {row.number(1, count), count};
  }
  return parts;
}

void write_contest(const Database& database, const Setup& setup, const std::string& attachment) {
  const auto& game = setup.game;
  const auto& limits = setup.limits;
  const auto& shard = setup.shard;
  Statement(database,
            "INSERT INTO contest VALUES (?,?,?,?, ?,?,?,?,?,?, ?,?,?,?,?,?, ?,?,?, ?,?, ?)")
      .insert_sealed(setup.name, setup.seed, setup.is_match, setup.jail_layers, game.name,
                     game.rules_version, game.identity, game.ranking, game.plugin, game.shipped,
                     limits.move_time, limits.game_time, limits.load_time, limits.memory,
                     limits.work_budget, limits.determinism, setup.closed, attachment,
                     row_count_of(setup), shard ? std::optional(shard->count) : std::nullopt,
                     shard ? std::optional(shard->index) : std::nullopt);
  write_settings(database, game_as_owner, game.settings);
}

void read_stages(const Database& database, Setup& setup) {
  for (RowReader row(database, "SELECT * FROM stages ORDER BY position"); row.step();) {
    row.number(std::ssize(setup.stages), contest::max_stages - 1);
    setup.stages.push_back({row.up_to(contest::Format::gauntlet), row.number(1, contest::max_games),
                            row.number(0, contest::max_entrants),
                            row.number(0, contest::max_entrants)});
  }
  if (setup.stages.empty()) database.damaged("it has no stage");
  if (!has_table(database, "self_play")) return;
  for (RowReader row(database, "SELECT * FROM self_play"); row.step();)
    setup.stages[row.number(0, std::ssize(setup.stages) - 1)].self_play = true;
}

void write_stages(const Database& database, const Setup& setup) {
  Statement stages(database, "INSERT INTO stages VALUES (?, ?, ?, ?, ?, ?)");
  Statement with_twins(database, "INSERT INTO self_play VALUES (?, ?)");
  std::int64_t position = 0;
  for (const auto& [format, games, swiss_rounds, best, self_play] : setup.stages) {
    if (self_play) with_twins.insert_sealed(position);
    stages.insert_sealed(position++, format, games, swiss_rounds, best);
  }
}

void read_field(const Database& database, Setup& setup) {
  for (RowReader row(database, "SELECT * FROM entrants ORDER BY position"); row.step();) {
    const auto position = row.number(std::ssize(setup.field), contest::max_entrants - 1);
    Entrant entrant{row.text(), row.hash(), row.hash(), read_settings(database, position),
                    row.flag(), row.flag()};
    if (auto nondeterminism = row.text(); !nondeterminism.empty()) {
      entrant.nondeterminism = std::move(nondeterminism);
    }
    entrant.play_hash = row.hash();
    if (row.flag()) entrant.profile = row.profile();
    if (!setup.field.empty() && entrant.name <= setup.field.back().name) {
      database.damaged("its entrants are out of order");
    }
    setup.field.push_back(std::move(entrant));
  }
}

void write_field(const Database& database, const Setup& setup) {
  Statement insert(database, "INSERT INTO entrants VALUES (?,?,?,?,?,?,?,?, ?,?,?,?,?,?, ?)");
  std::int64_t position = 0;
  for (const auto& entrant : setup.field) {
    const auto profile = entrant.profile.value_or(referee::Profile());
    insert.insert_sealed(position, entrant.name, entrant.plugin, entrant.content, entrant.house,
                         entrant.withdrawn, entrant.nondeterminism, entrant.play_hash,
                         entrant.profile.has_value(), profile.cpu_time, profile.slowest_move,
                         profile.memory, profile.lane_memory, profile.sharing);
    write_settings(database, position++, entrant.settings);
  }
}

void read_chance(const Database& database, Setup& setup) {
  setup.deals = contest::Deals::by_pair;
  if (!has_table(database, "chance")) return;
  RowReader chance(database, "SELECT * FROM chance");
  if (!chance.step()) database.damaged("it does not say how its games were dealt");
  setup.deals = chance.up_to(contest::Deals::shared);
  setup.game.has_chance = chance.flag();
  setup.game.seats = static_cast<int>(chance.number(2, plugin::max_seats));
  setup.game.has_secrets = chance.flag();
  for (RowReader row(database, "SELECT * FROM roles"); row.step();) {
    auto& entrant = setup.field[row.number(0, std::ssize(setup.field) - 1)];
    entrant.role = row.up_to(contest::Role::upload);
  }
  for (RowReader row(database, "SELECT * FROM without_chance"); row.step();) {
    auto& profile = setup.field[row.number(0, std::ssize(setup.field) - 1)].profile;
    if (profile) profile->uses_chance = false;
  }
}

void write_chance(const Database& database, const Setup& setup) {
  Statement(database, "INSERT INTO chance VALUES (?, ?, ?, ?, ?)")
      .insert_sealed(setup.deals, setup.game.has_chance, setup.game.seats, setup.game.has_secrets);
  Statement insert(database, "INSERT INTO roles VALUES (?, ?, ?)");
  Statement without_chance(database, "INSERT INTO without_chance VALUES (?, ?)");
  for (std::int64_t position = 0; position < std::ssize(setup.field); ++position) {
    const auto role = setup.field[position].role;
    if (role != contest::Role::entrant) insert.insert_sealed(position, role);
    if (!setup.field[position].uses_chance()) without_chance.insert_sealed(position);
  }
}

void read_chosen(const Database& database, Setup& setup) {
  if (!has_table(database, "chosen")) return;
  auto& chosen = setup.chosen;
  for (RowReader row(database, "SELECT * FROM chosen ORDER BY position"); row.step();) {
    row.number(std::ssize(chosen), contest::max_games);
    const auto members = split(row.text(), ',');
    if (std::ssize(members) != setup.game.seats) database.damaged("a match lacks a bot");
    contest::Entrants entrants;
    for (const auto& member : members) {
      const auto id = is_digits(member) && member.size() < 9 ? std::stoul(member) : SIZE_MAX;
      if (id >= setup.field.size()) database.damaged("a match has a bot that does not exist");
      entrants.push_back(static_cast<contest::EntrantId>(id));
    }
    const auto from = static_cast<std::uint32_t>(row.number(0, contest::max_games));
    const auto to = from + static_cast<std::uint32_t>(row.number(1, contest::max_games));
    if (!chosen.empty() &&
        std::tie(entrants, from) < std::tie(chosen.back().entrants, chosen.back().to)) {
      database.damaged("its chosen games are out of order");
    }
    chosen.push_back({entrants, from, to});
  }
  if (!chosen.empty() && !contest::allows_choice(setup.stages))
    database.damaged("it leaves out games that its format needs");
}

void write_chosen(const Database& database, const Setup& setup) {
  Statement insert(database, "INSERT INTO chosen VALUES (?, ?, ?, ?, ?)");
  std::int64_t position = 0;
  for (const auto& [entrants, from, to] : setup.chosen)
    insert.insert_sealed(position++, fmt::format("{}", fmt::join(entrants, ",")), from, to - from);
}

void read_timing(const Database& database, Setup& setup) {
  if (!has_table(database, "first_move")) return;
  if (RowReader row(database, "SELECT * FROM first_move"); row.step())
    setup.limits.chosen_first_move_time = row.time();
  for (RowReader row(database, "SELECT * FROM likenesses"); row.step();) {
    auto& entrant = setup.field[row.number(0, std::ssize(setup.field) - 1)];
    entrant.likeness = row.hash();
  }
}

void write_timing(const Database& database, const Setup& setup) {
  if (!setup.limits.has_usual_first_move_time())
    Statement(database, "INSERT INTO first_move VALUES (?, ?)")
        .insert_sealed(setup.limits.first_move_time());
  Statement insert(database, "INSERT INTO likenesses VALUES (?, ?, ?)");
  for (std::int64_t position = 0; position < std::ssize(setup.field); ++position) {
    if (const auto& likeness = setup.field[position].likeness)
      insert.insert_sealed(position, *likeness);
  }
}

void read_python(const Database& database, Setup& setup) {
  if (!has_table(database, "python")) return;
  if (RowReader row(database, "SELECT * FROM python_time"); row.step())
    setup.limits.python_time_percent = row.number(100, 100 * contest::max_python_time_factor);
  RowReader python(database, "SELECT * FROM python");
  if (!python.step()) return;
  auto& packages =
      setup.python.emplace(jail::Interpreter{python.text(), python.text(), {}}).packages;
  for (Statement row(database, "SELECT * FROM python_packages"); row.step();)
    packages[row.text(0)] = row.text(1);
}

void write_python(const Database& database, const Setup& setup) {
  if (const auto percent = setup.limits.python_time_percent; percent != 100)
    Statement(database, "INSERT INTO python_time VALUES (?, ?)").insert_sealed(percent);
  if (!setup.python) return;
  Statement(database, "INSERT INTO python VALUES (?, ?, ?)")
      .insert_sealed(setup.python->program.string(), setup.python->version);
  Statement insert(database, "INSERT INTO python_packages VALUES (?, ?, ?)");
  for (const auto& [name, version] : setup.python->packages) insert.insert_sealed(name, version);
}

void read_fingerprints(const Database& database, Setup& setup) {
  if (!has_table(database, "fingerprints")) return;
  for (RowReader row(database, "SELECT * FROM fingerprints"); row.step();) {
    auto& entry_report = setup.entry_reports[row.number(0, std::ssize(setup.entry_reports) - 1)];
    entry_report.fingerprint = row.hash();
  }
}

void write_entry_reports(const Database& database, const Setup& setup) {
  Statement entry_reports(database, "INSERT INTO dossiers VALUES (?, ?, ?, ?, ?)");
  Statement fingerprints(database, "INSERT INTO fingerprints VALUES (?, ?, ?)");
  std::int64_t position = 0;
  for (const auto& [name, code_hash, compiler_warnings, failed_game, fingerprint] :
       setup.entry_reports) {
    entry_reports.insert_sealed(name, code_hash, compiler_warnings, failed_game);
    if (fingerprint) fingerprints.insert_sealed(position, *fingerprint);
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
  if (setup.is_match && std::ssize(setup.field) != setup.game.seats)
    database.damaged("a match lacks a bot for each seat");
  read_chosen(database, setup);
  read_timing(database, setup);
  read_python(database, setup);
  for (Statement row(database, "SELECT * FROM rejected ORDER BY name"); row.step();) {
    setup.rejected.push_back({row.text(0), row.text(1), row.text(2)});
  }
  for (Statement row(database, "SELECT * FROM dossiers ORDER BY name"); row.step();) {
    const auto code_hash = row.is_null(1) ? std::nullopt : std::optional(row.hash(1));
    setup.entry_reports.push_back({row.text(0), code_hash, row.text(2), row.text(3)});
  }
  read_fingerprints(database, setup);
  if (row_count_of(setup) != parts) database.damaged("an entrant or a setting is missing");
  try {
    setup.check_size();
  } catch (const InputError&) {
    database.damaged("it has more games than the limit");
  }
  return setup;
}

std::string read_attachment(const Database& database) {
  Statement row(database, "SELECT annex FROM contest");
  return row.step() ? row.text(0) : "";
}

void write_setup(Database& database, const Setup& setup, const std::string& attachment) {
  for (const std::string table :
       {"contest", "settings", "stages", "entrants", "rejected", "dossiers", "chance", "roles",
        "fingerprints", "first_move", "likenesses", "python_time", "python", "python_packages",
        "self_play", "without_chance", "chosen"}) {
    database.execute("DELETE FROM " + table);
  }
  write_contest(database, setup, attachment);
  write_stages(database, setup);
  write_field(database, setup);
  write_chance(database, setup);
  write_chosen(database, setup);
  write_timing(database, setup);
  write_python(database, setup);
  Statement rejected(database, "INSERT INTO rejected VALUES (?, ?, ?, ?)");
  for (const auto& [name, verdict, detail] : setup.rejected) {
    rejected.insert_sealed(name, verdict, detail);
  }
  write_entry_reports(database, setup);
}

}  // namespace arena::store
