// What cycles and harvest share: a square map that chance makes, and that is the same from each
// corner.
#pragma once

#include <arena/random.hpp>
#include <array>

namespace square_map {

// Chance picks a map by this many outcomes.
constexpr int digits = 3;
constexpr int digit_values = 256;

struct Place {
  int row = 0;
  int column = 0;
};

inline arena_random stream_for(int map) {
  arena_random stream{{static_cast<std::uint64_t>(map), 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 1}};
  // The first numbers would be alike for all maps.
  for (int skipped = 0; skipped < 16; ++skipped) arena_random_next(&stream);
  return stream;
}

// Returns the place, and where each quarter turn of the map takes it, clockwise.
inline std::array<Place, 4> turns_of(Place place, int size) {
  const int last = size - 1;
  return {{place,
           {place.column, last - place.row},
           {last - place.row, last - place.column},
           {last - place.column, place.row}}};
}

// Returns by how many quarter turns a seat's start is turned. Two seats face each other.
inline int quarter_of(int seat, int seats) { return seats == 2 ? 2 * seat : seat; }

}  // namespace square_map
