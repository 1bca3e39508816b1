#include "engine/contest/seed.hpp"

#include <bit>

namespace arena::contest {

Seed::Seed(std::string_view text, const Hash& rules, Deals deals)
    : key_(Hasher("seed").text(text).hash(rules).finish()), deals_(deals) {}

void Seed::set_role(const std::string& name, Role role, const Hash& version) {
  if (role != Role::entrant) parts_[name] = {role, version};
}

Seed::Part Seed::part_of(std::string_view name) const {
  const auto found = parts_.find(name);
  return found != parts_.end() ? found->second : Part();
}

bool Seed::shares_deals(const GameIdentity& game) const {
  return deals_ == Deals::shared && part_of(game.first).role != Role::upload &&
         part_of(game.second).role != Role::upload;
}

arena_random Seed::pairs_own_stream(const GameIdentity& game, std::int64_t number, int seat) const {
  Hasher hasher("stream", key_);
  hasher.text(game.first).text(game.second).number(number).number(seat);
  for (const auto name : {game.first, game.second}) {
    if (const auto part = part_of(name); part.role == Role::upload) hasher.hash(part.version);
  }
  return std::bit_cast<arena_random>(hasher.finish());
}

arena_random Seed::seat_stream(const GameIdentity& game, int seat) const {
  const bool house_is_first = part_of(game.first).role == Role::house_bot;
  const bool house_is_second = part_of(game.second).role == Role::house_bot;
  if (!shares_deals(game) || house_is_first == house_is_second) {
    return pairs_own_stream(game, game.number, seat);
  }
  // Neither the entrant's name nor its place in the alphabet may matter.
  const auto house_seat = (game.number + (house_is_first ? 0 : 1)) % 2;
  return std::bit_cast<arena_random>(Hasher("stream against the house", key_)
                                         .text(house_is_first ? game.first : game.second)
                                         .number(deal_of(game.number))
                                         .number(house_seat)
                                         .number(seat)
                                         .finish());
}

arena_random Seed::chance_stream(const GameIdentity& game) const {
  const auto deal = deal_of(game.number);
  if (!shares_deals(game)) return pairs_own_stream(game, deal, ARENA_NO_SEAT);
  return std::bit_cast<arena_random>(Hasher("deal", key_).number(deal).finish());
}

sim::Fixture Seed::fixture(const GameIdentity& game,
                           const sim::BySeat<sim::Player*>& players) const {
  return {players, {seat_stream(game, 0), seat_stream(game, 1)}, chance_stream(game)};
}

std::string draw_seed() { return hex(random_hash()); }

}  // namespace arena::contest
