#include "engine/contest/seed.hpp"

#include <algorithm>
#include <bit>

namespace arena::contest {
namespace {

// Returns a slot that has the game's seating, and no real entrants.
Slot seating_of(const GameIdentity& game) {
  Slot slot{{}, static_cast<std::uint32_t>(game.number)};
  while (slot.seats() < game.seats()) slot.entrants.push_back(0);
  return slot;
}

}  // namespace

Seed::Seed(std::string_view text, const Hash& rules, Deals deals)
    : key_(Hasher("seed").text(text).hash(rules).finish()), deals_(deals) {}

void Seed::set_role(const std::string& name, Role role, const Hash& version) {
  if (role != Role::entrant) members_[name] = {role, version};
}

void Seed::set_likeness(const std::string& name, const Hash& likeness) {
  members_[name].likeness = likeness;
}

Seed::Member Seed::member_named(std::string_view name) const {
  const auto found = members_.find(name);
  return found != members_.end() ? found->second : Member();
}

bool Seed::shares_deals(const GameIdentity& game) const {
  const auto is_upload = [&](std::string_view name) {
    return member_named(name).role == Role::upload;
  };
  return deals_ == Deals::shared && std::ranges::none_of(game.names, is_upload);
}

arena_random Seed::pairs_own_stream(const GameIdentity& game, std::int64_t number, int seat) const {
  Hasher hasher("stream", key_);
  for (const auto name : game.names) hasher.text(name);
  hasher.number(number).number(seat);
  for (const auto name : game.names) {
    if (const auto member = member_named(name); member.role == Role::upload)
      hasher.hash(member.version);
  }
  return std::bit_cast<arena_random>(hasher.finish());
}

arena_random Seed::stream_by_likeness(const GameIdentity& game, int seat) const {
  Hasher hasher("stream by likeness", key_);
  const auto slot = seating_of(game);
  for (int each = 0; each < game.seats(); ++each) {
    const auto name = game.names[slot.member_at(each)];
    const auto likeness = member_named(name).likeness;
    hasher.hash(likeness.value_or(Hash())).text(likeness ? "" : name);
  }
  return std::bit_cast<arena_random>(hasher.number(game.deal()).number(seat).finish());
}

arena_random Seed::seat_stream(const GameIdentity& game, int seat) const {
  const auto is_house = [&](std::string_view name) {
    return member_named(name).role == Role::house_bot;
  };
  const auto has_likeness = [&](std::string_view name) {
    return member_named(name).likeness.has_value();
  };
  if (!shares_deals(game)) return pairs_own_stream(game, game.number, seat);
  if (std::ranges::count_if(game.names, is_house) != game.seats() - 1) {
    return std::ranges::any_of(game.names, has_likeness)
               ? stream_by_likeness(game, seat)
               : pairs_own_stream(game, game.number, seat);
  }
  // The stream must depend neither on the entrant's name nor on its place in the alphabet.
  Hasher hasher("stream against the house", key_);
  std::vector<int> house_seats;
  for (int member = 0; member < game.seats(); ++member) {
    if (!is_house(game.names[member])) continue;
    hasher.text(game.names[member]);
    house_seats.push_back(seating_of(game).seat_of(member));
  }
  hasher.number(game.deal());
  for (const int house_seat : house_seats) hasher.number(house_seat);
  return std::bit_cast<arena_random>(hasher.number(seat).finish());
}

arena_random Seed::chance_stream(const GameIdentity& game) const {
  const auto deal = game.deal();
  if (!shares_deals(game))
    return pairs_own_stream(game, repeats_own_deals_ ? deal : game.number, ARENA_NO_SEAT);
  return std::bit_cast<arena_random>(Hasher("deal", key_).number(deal).finish());
}

sim::Fixture Seed::fixture(const GameIdentity& game,
                           const sim::BySeat<sim::Player*>& players) const {
  sim::Fixture fixture{players, {}, chance_stream(game)};
  fixture.players.resize(game.seats());
  fixture.streams.resize(game.seats());
  for (int seat = 0; seat < game.seats(); ++seat) fixture.streams[seat] = seat_stream(game, seat);
  return fixture;
}

}  // namespace arena::contest
