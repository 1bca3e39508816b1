#include "store/results.hpp"

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "store/results_file.hpp"

namespace arena::store {

std::string ContestFacts::terms() const {
  return rules.text() + " (rules version " + std::to_string(rules.table().rules_version) + "), " +
         duration_text(limits.move_time) + " a move, " + duration_text(limits.game_time) +
         " a game, " + duration_text(limits.load_time) + " to load, " + size_text(limits.memory) +
         ", work budget " + std::to_string(limits.work_budget);
}

Results::Results(const std::filesystem::path& path, ContestFacts facts)
    : claim_(claim_results_file(path)), database_(path), facts_(std::move(facts)) {
  if (has_schema(database_)) {
    continue_contest(path);
  } else {
    database_.transact([&] { start_contest(); });
  }
  contest_key_ = Hasher("contest")
                     .text(facts_.terms())
                     .text(seed())
                     .hash(facts_.rules.game().snapshot().hash())
                     .finish();
  // A write-ahead log makes a commit cheap enough for one a heat.
  database_.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
}

// At rest the results are one file, which can be copied, and read from a read-only folder.
Results::~Results() { database_.attempt("PRAGMA journal_mode = DELETE"); }

void Results::start_contest() {
  create_schema(database_);
  if (!facts_.seed) facts_.seed = contest::draw_seed();
  const auto& limits = facts_.limits;
  Statement(database_, "INSERT INTO contest VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
      .with(facts_.name, seed(), facts_.terms(), facts_.rules.text(),
            facts_.rules.game().snapshot().hash(), limits.move_time.count(),
            limits.game_time.count(), limits.load_time.count(),
            static_cast<std::int64_t>(limits.memory), limits.work_budget, facts_.jail_layers)
      .step();
}

void Results::continue_contest(const std::filesystem::path& path) {
  Statement stored(database_, "SELECT seed, terms, name FROM contest");
  if (!stored.step()) database_.damaged("it describes no contest");
  const auto refuse = [&](const std::string& difference) {
    return InputError(in_quotes(path.string()) + " holds another contest, and is left as it is.\n" +
                      difference + "\nChoose another --out, or run it as it was run before.");
  };
  if (stored.text(1) != facts_.terms()) {
    throw refuse("It has:   " + printable(stored.text(1)) +
                 "\nThis run: " + printable(facts_.terms()));
  }
  if (facts_.seed && stored.text(0) != *facts_.seed) throw refuse("It has another seed.");
  facts_.seed = stored.text(0);
  const auto name = stored.text(2);
  if (facts_.name.empty()) facts_.name = name;
  if (!name.empty() && name != facts_.name) throw refuse("It is named " + in_quotes(name) + ".");
}

void Results::keep_plugin(const plugin::Snapshot& plugin) {
  if (Statement(database_, "SELECT 1 FROM plugins WHERE hash = ?").with(plugin.hash()).step())
    return;
  Statement(database_, "INSERT INTO plugins VALUES (?, ?)")
      .with(plugin.hash(), Blob{plugin.bytes()})
      .step();
}

// Admitted entrants get the indexes that slots use as their ids, and the rest follow.
void Results::put_entrants(std::span<const admission::Candidate> candidates) {
  Statement insert(database_, "INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?)");
  entrant_keys_.clear();
  std::int64_t next_rejected = std::ssize(candidates);
  for (const auto& [entry, contestant, fault, warning, usage, caution] : candidates) {
    const auto settings = plugin::settings_text(contestant.program.settings);
    const auto id = fault ? next_rejected++ : std::ssize(entrant_keys_);
    std::optional<Hash> plugin;
    if (!fault) {
      plugin = contestant.program.library->hash();
      keep_plugin(*contestant.program.library);
      entrant_keys_.push_back(
          Hasher("entrant").text(entry.name).hash(*plugin).text(settings).finish());
    }
    const auto found = (fault ? fault : warning).value_or(sim::Fault{plugin::Verdict::ok, ""});
    insert
        .with(id, entry.name, entry.house, plugin, settings, std::string(name_of(found.verdict)),
              found.account())
        .step();
  }
}

Hash Results::key_of(const contest::Slot& slot) const {
  return Hasher("game key")
      .hash(contest_key_)
      .hash(entrant_keys_[slot.pair[0]])
      .hash(entrant_keys_[slot.pair[1]])
      .number(slot.number)
      .finish();
}

std::vector<contest::Slot> Results::begin_run(std::span<const admission::Candidate> candidates,
                                              std::span<const contest::Slot> schedule) {
  std::vector<contest::Slot> missing;
  database_.transact([&] {
    const auto& game = facts_.rules.game().snapshot();
    keep_plugin(game);
    Statement(database_, "UPDATE contest SET name = ?, game_plugin = ?, jail_layers = ?")
        .with(facts_.name, game.hash(), facts_.jail_layers)
        .step();
    database_.execute("DELETE FROM entrants; DELETE FROM schedule");
    put_entrants(candidates);
    Statement insert(database_, "INSERT INTO schedule VALUES (0, 0, ?, ?, ?, ?)");
    Statement played(database_, "SELECT 1 FROM games WHERE key = ?");
    for (const auto& slot : schedule) {
      const Hash key = key_of(slot);
      insert.with(slot.pair[0], slot.pair[1], slot.number, key).step();
      if (!played.with(key).step()) missing.push_back(slot);
    }
  });
  return missing;
}

void Results::add(std::span<const referee::PlayedGame> games, bool with_moves) {
  database_.transact([&] {
    Statement game(database_, "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)");
    Statement forfeit(database_, "INSERT INTO forfeits VALUES (?, ?, ?, ?)");
    for (const auto& [slot, record] : games) {
      const Hash key = key_of(slot);
      const auto moves = with_moves ? std::optional(Blob{record.moves}) : std::nullopt;
      game.with(key, record.scores[0], record.scores[1], static_cast<int>(record.results[0]),
                static_cast<int>(record.results[1]), record.turns, record.hash, moves)
          .step();
      for (int seat = 0; seat < sim::seat_count; ++seat) {
        const auto& fault = record.faults[seat];
        if (!fault) continue;
        forfeit.with(key, seat, std::string(name_of(fault->verdict)), fault->account()).step();
      }
    }
  });
}

void Results::forget_games_of(std::uint32_t entrant) {
  database_.transact([&] {
    for (const std::string table : {"games", "forfeits"}) {
      const auto sql = "DELETE FROM " + table +
                       " WHERE key IN (SELECT key FROM schedule WHERE ? IN (first, second))";
      Statement(database_, sql.c_str()).with(entrant).step();
    }
  });
}

}  // namespace arena::store
