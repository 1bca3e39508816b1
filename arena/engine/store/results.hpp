#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include "base/error.hpp"
#include "engine/admission/trial.hpp"
#include "engine/referee/jailed_heat.hpp"
#include "engine/store/database.hpp"
#include "engine/store/setup.hpp"

namespace arena::store {

struct StoredGame : referee::PlayedGame {
  bool has_moves = false;
};

// A contest's results file. A game is stored under its number and the keys of its two entrants,
// which with the file's terms and seed are all that determines it. So a game is played once, and a
// changed entrant finds none of its own.
class Results {
 public:
  enum class Access {
    write,    // makes the file if need be, and keeps other runs out
    preview,  // as `write` would find it, but nothing is written
    read,     // as it is at this moment, even while a run goes on
    inspect,  // as `read`, without `check_games`
    follow,   // as `read`, without any check, of a file that this process has open to write
  };

  // Throws InputError for a foreign, newer or damaged file, and leaves it as it is.
  Results(const std::filesystem::path& path, Access access);

  // Throws InputError if a game has been changed since it was stored.
  void check_games() const;

  const std::filesystem::path& path() const { return path_; }
  // Returns an error whose message starts with the name of this file.
  InputError error(const std::string& message) const;
  // False for a new file, which only `write` and `preview` accept.
  bool has_setup() const { return setup_.has_value(); }
  const Setup& setup() const { return setup_.value(); }
  // Throws InputError unless the file is new or of the same contest. Gives `wanted` the file's
  // seed and deals, and its name if it lacks one.
  void continue_with(Setup& wanted) const;
  // `bytes_of` is asked for each plugin that the file does not hold yet.
  void set_setup(Setup setup, const std::function<std::string(const Hash&)>& bytes_of);

  // A text that a feature keeps with the contest. A new one is stored by the next `set_setup`.
  const std::string& attachment() const { return attachment_; }
  void attach(std::string text) { attachment_ = std::move(text); }

  // A file takes these even before it has a setup. A preview saves nothing.
  std::optional<admission::TrialReport> saved_check(const Hash& key) const;
  void save_check(const Hash& key, const admission::TrialReport& report);
  // For when all games are played. A later run then checks the rejected bots again, perhaps with a
  // newer arena. But a timeout stands, as one in a game does.
  void forget_checks_but_timeouts();

  std::string plugin_bytes(const Hash& hash) const;
  // Those of the match's games that are there, in order. Moves are left out unless asked for.
  void for_each_game(const contest::Match& match, bool with_moves,
                     const std::function<void(StoredGame&)>& visit) const;
  // The round's games that are not there, and fall to this shard.
  std::vector<contest::Slot> missing_games(const contest::Round& round) const;

  // One transaction. A game that is there already stays as it is.
  void add(std::span<const StoredGame> games);
  void remove(std::span<const contest::Slot> slots);
  // Forgets the entrant's games, and that it may share a worker.
  void catch_sharing(contest::EntrantId entrant);
  // Forgets the games and plugins of those that have left the field, if there are more than that.
  void forget_former_entrants(std::int64_t most_kept);

 private:
  void find_players();
  contest::ByMember<std::int64_t> players_of(const contest::Entrants& entrants) const;
  void change_with_schema(const std::function<void()>& change);

  std::filesystem::path path_;
  Access access_;
  // Before the database, so that it closes later: closing any descriptor of a file drops SQLite's
  // locks on it.
  Descriptor file_;
  Database database_;
  std::optional<Setup> setup_;
  std::string attachment_;
  std::vector<std::int64_t> players_;  // by entrant; 0 for one that the file has never seen
  std::vector<std::int64_t> shard_offsets_;
  mutable std::optional<Statement> select_games_;  // after the database, so that it ends first
};

}  // namespace arena::store
