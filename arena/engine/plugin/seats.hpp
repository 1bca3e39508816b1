#pragma once

#include <arena/game.h>

#include <vector>

namespace arena::plugin {

constexpr int max_seats = ARENA_MAX_SEATS;

// Has one item for each seat of the game.
template <class Item>
using BySeat = std::vector<Item>;

// Returns a bit for each of that many seats.
constexpr arena_seats first_seats(int count) { return ARENA_SEAT(count) - 1; }
constexpr bool has_seat(arena_seats seats, int seat) { return (seats & ARENA_SEAT(seat)) != 0; }

}  // namespace arena::plugin
