#include "engine/store/results.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "engine/store/results_file.hpp"
#include "engine/store/setup_tables.hpp"

namespace arena::store {
namespace {

using Access = Results::Access;

static_assert(sim::seat_count == 2, "the table `games` has columns for two players");

Database database_for(const std::filesystem::path& path, Access access) {
  if (access == Access::write) return claim_results_file(path);
  if (access == Access::follow) return Database(path);
  std::error_code unreadable;
  if (access == Access::preview && !std::filesystem::exists(path, unreadable)) return {};
  return open_results_file(path);
}

void read_seat(const Database& database, const Statement& row, int seat, sim::GameRecord& record) {
  const int first = 3 + 4 * seat;
  record.scores[seat] = row.integer(first);
  const auto result = row.integer(first + 1);
  if (result < ARENA_LOSS || result > ARENA_WIN) database.damaged("a game has no valid result");
  record.results[seat] = static_cast<sim::Result>(result);
  if (row.is_null(first + 2)) return;
  const auto verdict = plugin::verdict_named(row.text(first + 2));
  if (!verdict) database.damaged("a forfeit has no valid verdict");
  record.faults[seat] = {*verdict, row.text(first + 3)};
}

void delete_games(Database& database, const std::string& condition) {
  database.execute(
      fmt::format("DELETE FROM games WHERE {0}; DELETE FROM readings WHERE {0}", condition));
}

// Returns false if the file's first run was interrupted while it checked the bots.
bool holds_more_than_checks(const Database& database) {
  return Statement(database, "SELECT 1 FROM contest UNION ALL SELECT 1 FROM plugins").step();
}

}  // namespace

Results::Results(const std::filesystem::path& path, Access access)
    : path_(path), access_(access), database_(database_for(path, access)) {
  if (access != Access::write) database_.execute("PRAGMA query_only = ON; BEGIN");
  if (has_schema(database_)) {
    if (access != Access::follow) check_all_but_games(database_);
    if (access != Access::follow && access != Access::inspect) check_games();
    if (holds_more_than_checks(database_)) {
      setup_ = read_setup(database_);
      attachment_ = read_attachment(database_);
      find_players();
    }
  }
  if (access == Access::write || access == Access::preview) return;
  if (!setup_) {
    throw InputError(
        fmt::format("{} holds no results yet. Run the contest first.", in_quotes(path.string())));
  }
}

void Results::check_games() const {
  if (is_sealed(database_, "games") &&
      (!has_table(database_, "readings") || is_sealed(database_, "readings")))
    return;
  database_.damaged("a game has been changed; `arena verify` may tell which");
}

InputError Results::error(const std::string& message) const {
  return {printable(path_.string()), message};
}

void Results::continue_with(Setup& wanted) const {
  if (!setup_) return;
  if (const auto difference = setup_->difference_from(wanted, "This one")) {
    throw InputError(
        fmt::format("{} holds another contest, and is left as it is.\n{}\nChoose another --out, or "
                    "run it as it was run before.",
                    in_quotes(path_.string()), *difference));
  }
  wanted.seed = setup_->seed;
  wanted.deals = setup_->deals;
  if (wanted.name.empty()) wanted.name = setup_->name;
}

void Results::set_setup(Setup setup, const std::function<std::string(const Hash&)>& bytes_of) {
  if (access_ == Access::write) {
    change_with_schema(database_, [&] {
      write_setup(database_, setup, attachment_);
      const auto holds = [&](const char* sql, const Hash& hash) {
        return Statement(database_, sql).with(hash).step();
      };
      const auto keep_plugin = [&](const Hash& hash) {
        if (holds("SELECT 1 FROM plugins WHERE hash = ?", hash)) return;
        Statement(database_, "INSERT INTO plugins VALUES (?, ?, ?)")
            .insert_sealed(hash, Blob{bytes_of(hash)});
      };
      keep_plugin(setup.game.plugin);
      auto last_id = Statement(database_, "SELECT max(id) FROM players").first_integer();
      for (const auto& entrant : setup.field) {
        keep_plugin(entrant.plugin);
        const auto key = setup.player_key(entrant);
        if (holds("SELECT 1 FROM players WHERE key = ?", key)) continue;
        Statement(database_, "INSERT INTO players VALUES (?, ?, ?)").insert_sealed(++last_id, key);
      }
    });
  }
  setup_ = std::move(setup);
  find_players();
}

void Results::find_players() {
  const auto& field = setup_->field;
  players_.assign(field.size(), 0);
  shard_offsets_.clear();
  for (const auto& entrant : field) {
    shard_offsets_.push_back(
        hash_to_number(entrant.likeness.value_or(Hasher("shard").text(entrant.name).finish())));
  }
  if (!has_schema(database_)) return;
  has_readings_ = has_table(database_, "readings");
  Statement player(database_, "SELECT id FROM players WHERE key = ?");
  for (std::size_t index = 0; index < field.size(); ++index) {
    players_[index] = player.with(setup_->player_key(field[index])).first_integer();
  }
}

contest::ByMember<std::int64_t> Results::players_of(const contest::Entrants& entrants) const {
  contest::ByMember<std::int64_t> players{};
  std::ranges::transform(entrants, players.begin(), [&](auto id) { return players_[id]; });
  return players;
}

std::string Results::plugin_bytes(const Hash& hash) const {
  Statement row(database_, "SELECT bytes FROM plugins WHERE hash = ?");
  auto bytes = row.with(hash).step() ? row.text(0) : "";
  if (hash_of_bytes(bytes) != hash) database_.damaged("a plugin is missing or has been changed");
  return bytes;
}

void Results::for_each_game(const contest::Match& match, bool with_moves,
                            const std::function<void(StoredGame&)>& visit) const {
  const auto [first, second] = players_of(match.entrants);
  if (first == 0 || second == 0) return;
  if (!select_games_) {
    select_games_.emplace(database_, R"(
      SELECT number, turns, moves_hash, score0, result0, verdict0, detail0,
             score1, result1, verdict1, detail1, typeof(moves) = 'blob', CASE WHEN ? THEN moves END,
             cpu_time0_ns, cpu_time1_ns
      FROM games WHERE first = ? AND second = ? AND number >= ? AND number < ? ORDER BY number)");
  }
  auto& row = select_games_->with(with_moves, first, second, match.begin, match.end);
  for (std::int64_t last = -1; row.step();) {
    if (std::exchange(last, row.integer(0)) == row.integer(0)) {
      database_.damaged("a game is there twice");
    }
    if (match.leaves_out(static_cast<std::uint32_t>(last))) continue;
    StoredGame game{{{match.entrants, static_cast<std::uint32_t>(last)}, {}}, row.integer(11) != 0};
    game.record.turns = row.integer(1);
    game.record.moves_hash = row.hash(2);
    game.record.moves = row.text(12);
    for (int seat = 0; seat < sim::seat_count; ++seat) {
      read_seat(database_, row, seat, game.record);
      game.cpu_times[seat] = Duration(row.integer(13 + seat));
    }
    if (with_moves) read_readings(game);
    visit(game);
  }
}

void Results::read_readings(StoredGame& game) const {
  if (!has_readings_) return;
  if (!select_readings_) {
    select_readings_.emplace(
        database_,
        "SELECT seat0, seat1 FROM readings WHERE first = ? AND second = ? AND number = ?");
  }
  const auto [first, second] = players_of(game.slot.entrants);
  for (auto& row = select_readings_->with(first, second, game.slot.number); row.step();)
    game.record.readings = {row.text(0), row.text(1)};
}

std::vector<contest::Slot> Results::missing_games(const contest::Round& round) const {
  const auto shard = setup_->shard.value_or(contest::Shard());
  std::vector<contest::Slot> missing;
  for (const auto& match : round.matches) {
    std::int64_t offset = 0;
    for (const auto entrant : match.entrants) offset += shard_offsets_[entrant];
    // Games that identical entrants share must be in one shard, whoever has which name.
    const bool by_deal = std::ranges::any_of(
        match.entrants, [&](auto entrant) { return setup_->field[entrant].likeness.has_value(); });
    auto next = match.begin;
    const auto miss_up_to = [&](std::uint32_t end) {
      for (; next < end; ++next) {
        const bool is_in_shard =
            (offset + (by_deal ? contest::deal_of(next) : next)) % shard.count == shard.index - 1;
        if (is_in_shard && !match.leaves_out(next)) missing.push_back({match.entrants, next});
      }
      ++next;
    };
    for_each_game(match, false, [&](const StoredGame& game) { miss_up_to(game.slot.number); });
    miss_up_to(match.end);
  }
  return missing;
}

void Results::add(std::span<const StoredGame> games) {
  database_.transact([&] {
    Statement insert(database_,
                     "INSERT OR IGNORE INTO games VALUES (?,?,?,?,?, ?,?,?,?, ?,?,?,?, ?, ?,?, ?)");
    Statement insert_readings(database_, "INSERT OR IGNORE INTO readings VALUES (?,?,?, ?,?, ?)");
    Statement changes(database_, "SELECT changes()");
    for (const auto& game : games) {
      const auto& record = game.record;
      sim::BySeat<std::optional<std::string>> verdicts;
      sim::BySeat<std::optional<std::string>> details;
      for (int seat = 0; seat < sim::seat_count; ++seat) {
        if (!record.faults[seat]) continue;
        verdicts[seat] = name_of(record.faults[seat]->verdict);
        details[seat] = record.faults[seat]->account();
      }
      const auto [first, second] = players_of(game.slot.entrants);
      insert.insert_sealed(first, second, game.slot.number, record.turns, record.moves_hash,
                           record.scores[0], record.results[0], verdicts[0], details[0],
                           record.scores[1], record.results[1], verdicts[1], details[1],
                           game.has_moves ? std::optional(Blob{record.moves}) : std::nullopt,
                           game.cpu_times[0], game.cpu_times[1]);
      if (record.readings == sim::BySeat<std::string>() || changes.with().first_integer() == 0)
        continue;
      insert_readings.insert_sealed(first, second, game.slot.number, Blob{record.readings[0]},
                                    Blob{record.readings[1]});
    }
  });
}

void Results::remove(std::span<const contest::Slot> slots) {
  database_.transact([&] {
    for (const auto& slot : slots) {
      const auto [first, second] = players_of(slot.entrants);
      delete_games(database_, fmt::format("first = {} AND second = {} AND number = {}", first,
                                          second, slot.number));
    }
  });
}

void Results::forbid_sharing(contest::EntrantId entrant) {
  setup_->field[entrant].profile.value().sharing = referee::Sharing::caught;
  change_with_schema(database_, [&] {
    write_setup(database_, *setup_, attachment_);
    delete_games(database_, fmt::format("{} IN (first, second)", players_[entrant]));
  });
}

void Results::forget_former_entrants(std::int64_t max_kept) {
  const auto known = Statement(database_, "SELECT count(*) FROM players").first_integer();
  if (known - std::ssize(players_) <= max_kept) return;
  auto plugins = fmt::format("x'{}'", hex(setup_->game.plugin));
  for (const auto& entrant : setup_->field) plugins += fmt::format(",x'{}'", hex(entrant.plugin));
  database_.transact([&] {
    delete_games(database_, fmt::format("first NOT IN ({0}) OR second NOT IN ({0})",
                                        fmt::join(players_, ",")));
    database_.execute(fmt::format(
        "DELETE FROM players WHERE id NOT IN ({0}); DELETE FROM plugins WHERE hash NOT IN ({1})",
        fmt::join(players_, ","), plugins));
  });
}

}  // namespace arena::store
