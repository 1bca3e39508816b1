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

Database database_for(const std::filesystem::path& path, Access access) {
  if (access == Access::write) return claim_results_file(path);
  if (access == Access::follow) return Database(path);
  std::error_code unreadable;
  if (access == Access::preview && !std::filesystem::exists(path, unreadable)) return {};
  return open_results_file(path);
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
  for (const char* table : game_tables) {
    if (has_table(database_, table) && !is_sealed(database_, table))
      database_.damaged("a game has been changed; `arena verify` may tell which");
  }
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
  rows_ = game_rows_in(database_, setup_->game.seats);
  Statement player(database_, "SELECT id FROM players WHERE key = ?");
  for (std::size_t index = 0; index < field.size(); ++index) {
    players_[index] = player.with(setup_->player_key(field[index])).first_integer();
  }
}

Players Results::players_of(const contest::Entrants& entrants) const {
  Players players(entrants.size());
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
  const auto players = players_of(match.entrants);
  if (std::ranges::count(players, 0) > 0) return;
  std::int64_t last = -1;
  rows_->read(players, match, with_moves, [&](StoredGame& game) {
    const auto number = game.slot.number;
    if (std::exchange(last, number) == number) database_.damaged("a game is there twice");
    if (!match.leaves_out(number)) visit(game);
  });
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
            (offset + (by_deal ? contest::deal_of(next, match.entrants.size()) : next)) %
                shard.count ==
            shard.index - 1;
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
    for (const auto& game : games) rows_->add(players_of(game.slot.entrants), game);
  });
}

void Results::remove(std::span<const contest::Slot> slots) {
  database_.transact([&] {
    for (const auto& slot : slots) rows_->remove(players_of(slot.entrants), slot.number);
  });
}

void Results::forbid_sharing(contest::EntrantId entrant) {
  setup_->field[entrant].profile.value().sharing = referee::Sharing::caught;
  start_afresh(entrant);
}

void Results::forbid_repeats(contest::EntrantId entrant) {
  setup_->field[entrant].profile.value().uses_chance = true;
  start_afresh(entrant);
}

void Results::start_afresh(contest::EntrantId entrant) {
  change_with_schema(database_, [&] {
    write_setup(database_, *setup_, attachment_);
    rows_->remove_players(fmt::format("id = {}", players_[entrant]));
  });
}

void Results::forget_former_entrants(std::int64_t max_kept) {
  const auto known = Statement(database_, "SELECT count(*) FROM players").first_integer();
  if (known - std::ssize(players_) <= max_kept) return;
  auto plugins = fmt::format("x'{}'", hex(setup_->game.plugin));
  for (const auto& entrant : setup_->field) plugins += fmt::format(",x'{}'", hex(entrant.plugin));
  database_.transact([&] {
    rows_->remove_players(fmt::format("id NOT IN ({})", fmt::join(players_, ",")));
    database_.execute(fmt::format(
        "DELETE FROM players WHERE id NOT IN ({0}); DELETE FROM plugins WHERE hash NOT IN ({1})",
        fmt::join(players_, ","), plugins));
  });
}

}  // namespace arena::store
