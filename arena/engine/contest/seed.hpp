#pragma once

#include <arena/random.h>

#include <map>
#include <string>
#include <string_view>

#include "base/hash.hpp"
#include "engine/contest/schedule.hpp"
#include "engine/sim/heat.hpp"

namespace arena::contest {

// Within a contest, this names one game whoever else has entered.
struct GameIdentity {
  ByMember<std::string_view> names;
  std::int64_t number = 0;
};

// `field` is indexed by entrant, and each of its items has a `name`.
template <class Named>
GameIdentity identity_of(const Slot& slot, const Named& field) {
  GameIdentity game{{}, slot.number};
  for (std::size_t member = 0; member < slot.entrants.size(); ++member) {
    game.names[member] = field[slot.entrants[member]].name;
  }
  return game;
}

// A deal is the chance that two games share, so that both bots get both sides of an opening.
inline std::int64_t deal_of(std::int64_t game_number) { return game_number / 2; }

// Whether each pair of bots has deals of its own, or all pairs of a stage meet the same.
enum class Deals { by_pair, shared };

// What a bot is to its contest, as far as its dice go.
enum class Role {
  entrant,
  house_bot,  // where deals are shared, it rolls the same dice against every entrant
  upload,     // on a ladder, where anybody can watch: each version meets fresh dice
};

// A contest's secret. Each stream is a keyed hash of it, so no stream says anything about another.
class Seed {
 public:
  Seed(std::string_view text, const Hash& rules, Deals deals = Deals::by_pair);

  // Without this, a bot is an entrant. `version` tells an upload from the next.
  void set_role(const std::string& name, Role role, const Hash& version);

  arena_random seat_stream(const GameIdentity& game, int seat) const;
  arena_random chance_stream(const GameIdentity& game) const;

  // Lots are drawn in this order. Adding an entrant does not change that of the others.
  Hash lot(std::string_view name) const { return Hasher("lot", key_).text(name).finish(); }

  // The game with all its streams, for these players in the order of seats.
  sim::Fixture fixture(const GameIdentity& game, const sim::BySeat<sim::Player*>& players) const;

 private:
  struct Part {
    Role role = Role::entrant;
    Hash version{};
  };

  Part part_of(std::string_view name) const;
  bool shares_deals(const GameIdentity& game) const;
  arena_random pairs_own_stream(const GameIdentity& game, std::int64_t number, int seat) const;

  Hash key_;
  Deals deals_;
  std::map<std::string, Part, std::less<>> parts_;
};

// 256 random bits, as text that --seed accepts.
std::string draw_seed();

}  // namespace arena::contest
