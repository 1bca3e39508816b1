#pragma once

#include <arena/random.h>

#include <string>
#include <string_view>

#include "base/hash.hpp"
#include "sim/heat.hpp"

namespace arena::contest {

// Within a contest, this names one game whoever else has entered.
struct GameIdentity {
  std::string_view first;  // the name that sorts first
  std::string_view second;
  std::int64_t number = 0;
};

// A contest's secret. Each stream is a keyed hash of it, so no stream says anything about another.
class Seed {
 public:
  Seed(std::string_view text, const Hash& rules);

  arena_random seat_stream(const GameIdentity& game, int seat) const;
  // The same for games 0 and 1, 2 and 3, and so on: both bots get both sides of an opening.
  arena_random chance_stream(const GameIdentity& game) const;

  // Lots are drawn in this order. Adding an entrant does not change that of the others.
  Hash lot(std::string_view name) const { return Hasher("lot", key_).text(name).finish(); }

  // The game with all its streams, for these players in the order of seats.
  sim::Fixture fixture(const GameIdentity& game, const sim::BySeat<sim::Player*>& players) const;

 private:
  arena_random stream(const GameIdentity& game, std::int64_t number, int seat) const;

  Hash key_;
};

// 256 random bits, as text that --seed accepts.
std::string draw_seed();

}  // namespace arena::contest
