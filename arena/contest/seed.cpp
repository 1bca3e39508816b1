#include "contest/seed.hpp"

#include <bit>

namespace arena::contest {

Seed::Seed(std::string_view text, const Hash& rules)
    : key_(Hasher("seed").text(text).hash(rules).finish()) {}

arena_random Seed::stream(const GameIdentity& game, std::int64_t number, int seat) const {
  return std::bit_cast<arena_random>(Hasher("stream", key_)
                                         .text(game.first)
                                         .text(game.second)
                                         .number(number)
                                         .number(seat)
                                         .finish());
}

arena_random Seed::seat_stream(const GameIdentity& game, int seat) const {
  return stream(game, game.number, seat);
}

arena_random Seed::chance_stream(const GameIdentity& game) const {
  return stream(game, game.number / 2, ARENA_NO_SEAT);
}

sim::Fixture Seed::fixture(const GameIdentity& game,
                           const sim::BySeat<sim::Player*>& players) const {
  return {players, {seat_stream(game, 0), seat_stream(game, 1)}, chance_stream(game)};
}

std::string draw_seed() { return hex(random_hash()); }

}  // namespace arena::contest
