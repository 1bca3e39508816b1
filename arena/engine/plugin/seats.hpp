// The seats of a game. Code that handles seats loops over them, and does not name seat 0 or 1.
#pragma once

#include <arena/game.h>

#include <array>
#include <utility>

namespace arena::plugin {

// The ABI allows any number of seats. This host referees games of exactly this many.
constexpr int seat_count = 2;
constexpr arena_seats all_seats = ARENA_SEAT(seat_count) - 1;

template <class Item>
using BySeat = std::array<Item, seat_count>;

// Calls `visit(seat)` for each seat in order. It is for hot code: unlike a loop, it is always
// unrolled.
template <class Visit>
constexpr void for_each_seat(Visit visit) {
  [&]<int... seat>(std::integer_sequence<int, seat...>) { (visit(seat), ...); }
  (std::make_integer_sequence<int, seat_count>());
}

// Each caller of this needs a new rule before games can have more seats.
constexpr int opponent_of(int seat) {
  static_assert(seat_count == 2);
  return 1 - seat;
}

}  // namespace arena::plugin
