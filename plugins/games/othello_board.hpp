// An Othello board as two words, with a bit for each square. Squares count by rows.
#pragma once

#include <bit>
#include <cstdint>

namespace othello {

using Squares = std::uint64_t;

constexpr int pass = 64;

constexpr Squares bit_of(int square) { return Squares{1} << square; }

// Moves each square one step in one of eight directions. Those that leave the board are dropped.
constexpr Squares step(Squares squares, int direction) {
  constexpr Squares left_edge = 0x0101010101010101;
  constexpr int shifts[] = {1, 9, 8, 7};
  const int shift = shifts[direction % 4];
  const bool is_forwards = direction < 4;
  const bool goes_right = (direction % 4 < 2) == is_forwards;
  const Squares edge = shift == 8 ? 0 : goes_right ? left_edge << 7 : left_edge;
  return is_forwards ? (squares & ~edge) << shift : (squares & ~edge) >> shift;
}

struct Board {
  Squares mine = 0;  // of the player who is to move
  Squares theirs = 0;

  constexpr Squares empty() const { return ~(mine | theirs); }
  constexpr Board passed() const { return {theirs, mine}; }

  constexpr Squares moves() const {
    Squares found = 0;
    for (int direction = 0; direction < 8; ++direction) {
      for (auto run = step(mine, direction) & theirs; run != 0; run &= theirs) {
        run = step(run, direction);
        found |= run;
      }
    }
    return found & empty();
  }

  // Returns the board after a legal move, from the side of the next player.
  constexpr Board after(int move) const {
    if (move == pass) return passed();
    Squares flipped = 0;
    for (int direction = 0; direction < 8; ++direction) {
      Squares run = 0;
      auto next = step(bit_of(move), direction);
      for (; (next & theirs) != 0; next = step(next, direction)) run |= next;
      if ((next & mine) != 0) flipped |= run;
    }
    return {theirs & ~flipped, mine | flipped | bit_of(move)};
  }
};

}  // namespace othello
