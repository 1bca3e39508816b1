#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include "admission/admission.hpp"
#include "referee/jailed_heat.hpp"
#include "store/database.hpp"
#include "store/summary.hpp"

namespace arena::store {

struct ContestFacts {
  std::string name;
  std::optional<std::string> seed;
  const plugin::Rules& rules;
  contest::Limits limits;
  std::string jail_layers;

  // Two runs are of the same contest if this is the same, and no seed or name differs.
  std::string terms() const;
};

// A contest's results file, open for one run. A game is stored under a key that hashes all that
// determines it, so a run plays exactly the slots whose key has no game yet.
class Results {
 public:
  // Continues the file if it holds the same contest, and otherwise throws InputError and leaves it
  // as it is. A new file draws a seed if none is given.
  Results(const std::filesystem::path& path, ContestFacts facts);
  ~Results();

  const std::string& seed() const { return *facts_.seed; }

  // Replaces the entrants and the schedule, and gives the slots that are still to be played. Slots
  // count the candidates without a fault, which must be in the order of their names.
  std::vector<contest::Slot> begin_run(std::span<const admission::Candidate> candidates,
                                       std::span<const contest::Slot> schedule);
  void add(std::span<const referee::PlayedGame> games, bool with_moves);
  void forget_games_of(std::uint32_t entrant);

  Summary summary() const { return summarise(database_, facts_.rules); }

 private:
  void start_contest();
  void continue_contest(const std::filesystem::path& path);
  void keep_plugin(const plugin::Snapshot& plugin);
  void put_entrants(std::span<const admission::Candidate> candidates);
  Hash key_of(const contest::Slot& slot) const;

  // First, so that it closes last: closing any descriptor of a file drops SQLite's locks on it.
  Descriptor claim_;
  Database database_;
  ContestFacts facts_;
  Hash contest_key_{};
  std::vector<Hash> entrant_keys_;
};

}  // namespace arena::store
