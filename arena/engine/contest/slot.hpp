// Says who plays a game, and in which seats.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <optional>

#include "engine/sim/player.hpp"

namespace arena::contest {

constexpr std::int64_t max_entrants = 2'000;

// An index in the field, which is in the order of the names' bytes.
using EntrantId = std::uint32_t;
// Two entrants, the lower first. The ratings, and the formats for two seats, work with pairs.
using Pair = std::array<EntrantId, 2>;

inline Pair pair_of(EntrantId one, EntrantId other) {
  return one < other ? Pair{one, other} : Pair{other, one};
}

// The entrants of a game or match, one for each seat. An index into them is called a `member`. Two
// are in ascending order, or equal for twins. More are called a table: they are in the order that
// the schedule gave them, and one entrant may be several members.
class Entrants {
 public:
  Entrants() = default;
  Entrants(std::initializer_list<EntrantId> ids) : Entrants(std::span(ids)) {}
  Entrants(Pair pair) : Entrants({pair[0], pair[1]}) {}
  explicit Entrants(std::span<const EntrantId> ids) {
    for (const auto id : ids) push_back(id);
  }

  void push_back(EntrantId id) { ids_.at(size_++) = static_cast<std::uint16_t>(id); }
  int size() const { return size_; }
  EntrantId operator[](int member) const { return ids_[member]; }
  const std::uint16_t* begin() const { return ids_.data(); }
  const std::uint16_t* end() const { return ids_.data() + size_; }
  bool contains(EntrantId id) const { return std::ranges::count(*this, id) > 0; }

  auto operator<=>(const Entrants&) const = default;

 private:
  static_assert(max_entrants <= UINT16_MAX);

  // They are small, because a contest can have ten million games.
  std::array<std::uint16_t, plugin::max_seats> ids_{};
  std::uint16_t size_ = 0;
};

// With shared deals, each stage has its own range of game numbers, so that a number means the same
// deal in every match. Otherwise a pair's numbers start at 0 and continue through all stages.
constexpr std::uint32_t numbers_per_stage = 1U << 24U;

// A deal is the random part of a game, such as its opening. As many games in a row as there are
// seats share a deal, so that each member plays it from each seat.
constexpr std::int64_t deal_of(std::int64_t number, int seats) {
  return number / numbers_per_stage * (numbers_per_stage / 2) + number % numbers_per_stage / seats;
}

// One scheduled game.
struct Slot {
  Entrants entrants{};
  std::uint32_t number = 0;

  int seats() const { return entrants.size(); }
  std::int64_t deal() const { return deal_of(number, seats()); }
  int index_in_deal() const { return static_cast<int>(number % numbers_per_stage % seats()); }

  // Within a deal, all members move on by one seat from game to game. From deal to deal, they get
  // other neighbours. In game 0, each member has the seat with its own index.
  int member_at(int seat) const;
  int seat_of(int member) const;
  EntrantId entrant_at(int seat) const { return entrants[member_at(seat)]; }
  bool is_of_twins() const { return seats() == 2 && entrants[0] == entrants[1]; }
  // An entrant that meets its twin is scored for one side, which is the first member.
  bool is_scored(int seat) const { return !is_of_twins() || member_at(seat) == 0; }
  // Returns the entrant's first seat.
  std::optional<int> seat_of_entrant(EntrantId entrant) const;
  // Returns `value_for(entrant)` for each seat.
  template <class Function>
  auto by_seat(const Function& value_for) const {
    sim::BySeat<decltype(value_for(EntrantId()))> values;
    values.reserve(seats());
    for (int seat = 0; seat < seats(); ++seat) values.push_back(value_for(entrant_at(seat)));
    return values;
  }
  auto operator<=>(const Slot&) const = default;
};

}  // namespace arena::contest
