#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include "base/error.hpp"
#include "engine/admission/trial.hpp"
#include "engine/store/game_rows.hpp"
#include "engine/store/setup.hpp"

namespace arena::store {

// A contest's results file. A game is stored under its number and the keys of its entrants. With
// the file's terms and seed, these determine the game, apart from the clocks of timed bots. So each
// game is played once, and an entrant that has changed starts without games.
class Results {
 public:
  enum class Access {
    write,    // makes the file if need be, and keeps other runs out
    preview,  // like `write`, but nothing is written
    read,     // sees the file as it is now, even while a run goes on
    inspect,  // like `read`, but without `check_games`
    follow,   // like `read`, but without any check; for a file that this process writes
  };

  // Throws InputError for a foreign, newer or damaged file, and leaves it as it is.
  Results(const std::filesystem::path& path, Access access);

  // Throws InputError if a game has been changed since it was stored.
  void check_games() const;

  const std::filesystem::path& path() const { return path_; }
  // Returns an error whose message starts with the name of this file.
  InputError error(const std::string& message) const;
  // Returns false for a new file, which only `write` and `preview` accept.
  bool has_setup() const { return setup_.has_value(); }
  const Setup& setup() const { return setup_.value(); }
  // Throws InputError unless the file is new or holds the same contest. Copies the file's seed and
  // deals to `wanted`, and also its name if `wanted` has none.
  void continue_with(Setup& wanted) const;
  // `bytes_of` is asked for each plugin that the file does not hold yet.
  void set_setup(Setup setup, const std::function<std::string(const Hash&)>& bytes_of);

  // A text that a feature keeps with the contest. A new one is stored by the next `set_setup`.
  const std::string& attachment() const { return attachment_; }
  void attach(std::string text) { attachment_ = std::move(text); }

  // These work even before the file has a setup. A preview saves nothing. A saved report lacks its
  // `cautions`.
  std::optional<admission::TrialReport> saved_check(const Hash& key) const;
  void save_check(const Hash& key, const admission::TrialReport& report);
  // Call this when all games are played. A later run then checks the rejected bots again, perhaps
  // with a newer arena. But a timeout stays, as it does in a game.
  void forget_checks_but_timeouts();

  std::string plugin_bytes(const Hash& hash) const;
  // Visits the match's stored games, in order. `with_moves` includes the clock readings.
  void for_each_game(const contest::Match& match, bool with_moves,
                     const std::function<void(StoredGame&)>& visit) const;
  // Returns the round's games that belong to this shard and are not stored yet.
  std::vector<contest::Slot> missing_games(const contest::Round& round) const;

  // Uses one transaction. A game that is already stored stays as it is.
  void add(std::span<const StoredGame> games);
  void remove(std::span<const contest::Slot> slots);
  // Deletes the entrant's games, and notes that it must not share a worker.
  void forbid_sharing(contest::EntrantId entrant);
  // Deletes the entrant's games, and notes that none of them may be a copy of another.
  void forbid_repeats(contest::EntrantId entrant);
  // Deletes the games and plugins of all former entrants, if there are more than `max_kept`.
  void forget_former_entrants(std::int64_t max_kept);

 private:
  void find_players();
  void start_afresh(contest::EntrantId entrant);
  Players players_of(const contest::Entrants& entrants) const;

  std::filesystem::path path_;
  Access access_;
  Database database_;
  std::optional<Setup> setup_;
  std::string attachment_;
  std::vector<std::int64_t> players_;  // by entrant; 0 for one that the file has never seen
  std::vector<std::int64_t> shard_offsets_;
  std::unique_ptr<GameRows> rows_;  // it must be destroyed before the database
};

}  // namespace arena::store
