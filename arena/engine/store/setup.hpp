// The setup is everything that a results file says about its contest, apart from the games.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/contest/limits.hpp"
#include "engine/contest/seed.hpp"
#include "engine/contest/shard.hpp"
#include "engine/contest/standings.hpp"
#include "engine/plugin/assignment.hpp"
#include "engine/referee/contestant.hpp"

namespace arena::store {

// The value of `Setup::jail_layers` in a match of trusted bots.
constexpr const char* no_jail = "none";

// A bot's name and its fault, as texts.
struct Finding {
  std::string name;
  std::string verdict;
  std::string detail;
};

Finding finding_of(const std::string& name, const sim::Fault& fault);

// These facts are enough to rank a contest without running the game's code.
struct GameFacts {
  std::string name;
  std::vector<plugin::Assignment> settings;
  std::int64_t rules_version = 0;
  Hash identity{};
  contest::Ranking ranking = contest::Ranking::by_wins;
  Hash plugin{};
  bool shipped = false;
  bool has_chance = true;  // assumed if an older file does not say
  int seats = 2;
  bool has_secrets = false;

  // Returns a text such as "rps:rounds=1000,gestures=3".
  std::string text() const;
  // Stored games count only while this hash stays the same. A shipped game is trusted to raise its
  // rules version when it changes, but an organiser's own game is not.
  const Hash& edition() const { return shipped ? identity : plugin; }
};

GameFacts facts_of(const plugin::Rules& rules, bool shipped);

struct Entrant {
  std::string name;
  Hash plugin{};
  Hash content{};  // the same as `plugin`, or a hash of its sources and flags
  std::vector<plugin::Assignment> settings;
  bool house = false;                           // it plays only in gauntlets
  bool withdrawn = false;                       // it plays on, but is left out of the standings
  std::optional<referee::Profile> profile{};    // if it has passed the check
  std::optional<std::string> nondeterminism{};  // if it was admitted in spite of it
  Hash play_hash{};                             // a hash of its moves in the check
  contest::Role role = contest::Role::entrant;
  std::optional<Hash> likeness{};  // see referee::Contestant

  bool is_timed() const { return profile && profile->is_timed(); }
  bool uses_chance() const { return !profile || profile->uses_chance; }
  // Returns the same hash for entrants that play the same games.
  Hash key(const GameFacts& game) const;
};

// What the check found out about an entry in the folder of bots, whether or not it was admitted.
struct EntryReport {
  std::string name;
  std::optional<Hash> code_hash{};  // see admission::Candidate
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
  bool closed = false;                            // see is_field_closed
  std::vector<EntryReport> entry_reports{};       // in the order of their names
  contest::Deals deals = contest::Deals::shared;  // by_pair if begun in format 1
  std::optional<jail::Interpreter> python{};      // of the latest run, if an entrant is in Python
  contest::ChosenGames chosen{};

  // Returns the source of all the games' random streams.
  contest::Seed make_seed() const;
  // Returns the field, with the seeds in their random order.
  contest::Field seeded_field() const;
  // Includes the games that are not `chosen`.
  contest::Round first_round() const;
  // Returns the key under which the entrant's games are stored.
  Hash player_key(const Entrant& entrant) const;

  // Two setups belong to the same contest if they agree in this hash, the seed and the name.
  Hash terms() const;
  // Returns true if every game of `earlier` has a place in these stages.
  bool extends(const Setup& earlier) const;
  // These two return names, in the order of the alphabet.
  std::vector<std::string> withdrawn() const;
  std::vector<std::string> timed() const;
  // Explains why the two are different contests, or returns none. The text calls this setup "it",
  // and the other one `other_is`. An empty seed or name matches any.
  std::optional<std::string> difference_from(const Setup& other, const std::string& other_is) const;
  // These two return null if there is no such name.
  const Entrant* entrant_named(const std::string& wanted) const;
  const EntryReport* entry_report_of(const std::string& wanted) const;
  contest::GameIdentity identity(const contest::Slot& slot) const {
    return contest::identity_of(slot, field);
  }
  // Returns the names in the order of the seats.
  sim::BySeat<std::string> names_in(const contest::Slot& slot) const {
    return slot.by_seat([&](contest::EntrantId entrant) { return field[entrant].name; });
  }
  std::int64_t house_count() const;
  std::int64_t games_per_match(std::size_t stage) const {
    return is_match ? stages[stage].games
                    : contest::games_per_table(stages[stage].games, game.seats);
  }
  // Returns about how many games a run has left, when its rounds so far have had `scheduled` games.
  std::int64_t games_after(std::int64_t scheduled) const;
  // Throws InputError.
  void check_size() const {
    contest::check_size(stages, std::ssize(field), house_count(), game.seats);
  }
};

}  // namespace arena::store
