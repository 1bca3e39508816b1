#pragma once

#include <arena/random.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/hash.hpp"
#include "engine/contest/schedule.hpp"
#include "engine/sim/heat.hpp"

namespace arena::contest {

// Identifies one game of a contest, and does not depend on who else has entered.
struct GameIdentity {
  std::vector<std::string_view> names;  // by member
  std::int64_t number = 0;

  int seats() const { return static_cast<int>(names.size()); }
  std::int64_t deal() const { return deal_of(number, seats()); }
};

// `field` is indexed by entrant, and each of its items has a `name`.
template <class Named>
GameIdentity identity_of(const Slot& slot, const Named& field) {
  GameIdentity game{{}, slot.number};
  game.names.reserve(slot.seats());
  for (const auto entrant : slot.entrants) game.names.emplace_back(field[entrant].name);
  return game;
}

// A contest's secret. Each random stream is a keyed hash of it, so no stream reveals another.
class Seed {
 public:
  Seed(std::string_view text, const Hash& rules, Deals deals = Deals::by_pair);

  // The default role is `entrant`. `version` tells the versions of an upload apart.
  void set_role(const std::string& name, Role role, const Hash& version);

  // Entrants with the same `likeness` get the same random numbers against every opponent. So they
  // can share their games, which timed bots must do to get the same results.
  void set_likeness(const std::string& name, const Hash& likeness);

  // Gives each game a deal of its own, unless all matches share their deals. It is for games with
  // secrets, if somebody is shown one game after another: a team on a ladder, or a person who
  // plays.
  void never_repeat_deals() { repeats_own_deals_ = false; }

  arena_random seat_stream(const GameIdentity& game, int seat) const;
  arena_random chance_stream(const GameIdentity& game) const;

  // Sorting by this hash shuffles the entrants. A new entrant does not change the others' order.
  Hash lot(std::string_view name) const { return Hasher("lot", key_).text(name).finish(); }

  // Returns the game with all its random streams. `players` are in the order of the seats, or
  // empty.
  sim::Fixture fixture(const GameIdentity& game, const sim::BySeat<sim::Player*>& players) const;

 private:
  struct Member {
    Role role = Role::entrant;
    Hash version{};
    std::optional<Hash> likeness{};
  };

  Member member_named(std::string_view name) const;
  bool shares_deals(const GameIdentity& game) const;
  arena_random stream_by_likeness(const GameIdentity& game, int seat) const;
  arena_random pairs_own_stream(const GameIdentity& game, std::int64_t number, int seat) const;

  Hash key_;
  Deals deals_;
  bool repeats_own_deals_ = true;
  std::map<std::string, Member, std::less<>> members_;
};

// Returns 256 random bits, as a text that --seed accepts.
inline std::string draw_seed() { return hex(random_hash()); }

}  // namespace arena::contest
