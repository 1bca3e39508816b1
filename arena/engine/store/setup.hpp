// All that a results file says of its contest, apart from the games.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/contest/field.hpp"
#include "engine/contest/limits.hpp"
#include "engine/contest/shard.hpp"
#include "engine/contest/standings.hpp"
#include "engine/plugin/assignment.hpp"
#include "engine/referee/contestant.hpp"

namespace arena::store {

// The jail's layers in a match of trusted bots.
constexpr const char* no_jail = "none";

// The verdict is a text, as the file has it.
struct Finding {
  std::string name;
  std::string verdict;
  std::string detail;
};

Finding finding_of(const std::string& name, const sim::Fault& fault);

// Enough to rank a contest without running its game's code.
struct GameFacts {
  std::string name;
  std::vector<plugin::Assignment> settings;
  std::int64_t rules_version = 0;
  Hash identity{};
  contest::Ranking ranking = contest::Ranking::by_wins;
  Hash plugin{};
  bool shipped = false;
  bool has_chance = true;  // as is assumed where a file does not say

  // "rps:rounds=1000,gestures=3"
  std::string text() const;
  // Games count only under the same. A shipped game is trusted to raise its rules version; an
  // organiser's own may change without.
  const Hash& edition() const { return shipped ? identity : plugin; }
};

GameFacts facts_of(const plugin::Rules& rules, bool shipped);

struct Entrant {
  std::string name;
  Hash plugin{};
  Hash content{};  // the same, or of its sources and flags
  std::vector<plugin::Assignment> settings;
  bool house = false;                           // it only serves in gauntlets
  bool withdrawn = false;                       // it plays on, but is left out of the standings
  std::optional<referee::Profile> profile{};    // if it has passed the check
  std::optional<std::string> nondeterminism{};  // if it was admitted in spite of that
  Hash manner{};                                // of its play in the check
  contest::Role role = contest::Role::entrant;

  // Equal for entrants that play the same games.
  Hash key(const GameFacts& game) const;
};

// What became known of an entry in the folder of bots, whether it was admitted or not.
struct EntryReport {
  std::string name;
  std::optional<Hash> likeness{};  // see admission::Candidate
  std::string compiler_warnings{};
  std::string failed_game{};          // the record of the test game that it failed, if any
  std::optional<Hash> fingerprint{};  // see admission/fingerprint.hpp; format 1 has none
};

struct Setup {
  std::string name;
  std::string seed;
  GameFacts game;
  contest::Limits limits;
  std::vector<contest::Stage> stages;
  std::optional<contest::Shard> shard{};
  bool is_match = false;
  std::string jail_layers{};
  std::vector<Entrant> field{};  // in the order of their names
  std::vector<Finding> rejected{};
  bool closed = false;                            // to new entrants; see is_field_closed
  std::vector<EntryReport> entry_reports{};       // in the order of their names
  contest::Deals deals = contest::Deals::shared;  // by pair in a contest begun in format 1

  // Where all the games' streams come from.
  contest::Seed make_seed() const;
  // The field, in the order of the lot.
  contest::Field draw() const;
  contest::Round first_round() const;
  // Its games are stored under this.
  Hash player_key(const Entrant& entrant) const;

  // Two setups are of the same contest if this is the same, and no seed or name differs.
  Hash terms() const;
  // Whether the games of `earlier` all have their place in these stages.
  bool extends(const Setup& earlier) const;
  std::vector<std::string> withdrawn() const;
  // Sentences on why they are not, which call this one "it". An empty seed or name is like any.
  std::optional<std::string> difference_from(const Setup& other, const std::string& other_is) const;
  // Null if there is none.
  const Entrant* entrant_named(const std::string& wanted) const;
  const EntryReport* entry_report_of(const std::string& wanted) const;
  contest::GameIdentity identity(const contest::Slot& slot) const {
    return contest::identity_of(slot, field);
  }
  // In the order of the seats.
  sim::BySeat<std::string> names_in(const contest::Slot& slot) const {
    return slot.by_seat([&](contest::EntrantId entrant) { return field[entrant].name; });
  }
  std::int64_t house_count() const;
  // Throws InputError.
  void check_size() const { contest::check_size(stages, std::ssize(field), house_count()); }
};

}  // namespace arena::store
