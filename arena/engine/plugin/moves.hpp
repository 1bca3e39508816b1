#pragma once

#include <bit>
#include <cstdint>

#include "engine/plugin/rules.hpp"

namespace arena::plugin {

// The moves of one turn, by seat. A seat that made none has ARENA_NO_MOVE.
//
// They are packed into one word, which stays in a register. Compilers pass the items of an array
// through memory, and that stalls the game loop.
class Moves {
 public:
  constexpr Moves() = default;
  explicit constexpr Moves(const BySeat<arena_move>& moves) : word_(std::bit_cast<Word>(moves)) {}
  // Only that seat has moved.
  static constexpr Moves of_seat(int seat, arena_move move) {
    Moves moves;
    moves.set(seat, move);
    return moves;
  }

  constexpr arena_move operator[](int seat) const {
    return static_cast<arena_move>(word_ >> 32 * seat);
  }
  constexpr void set(int seat, arena_move move) {
    const int shift = 32 * seat;
    word_ = (word_ & ~(Word{UINT32_MAX} << shift)) | Word{static_cast<std::uint32_t>(move)}
                                                         << shift;
  }
  constexpr bool operator==(const Moves&) const = default;
  constexpr bool any() const { return word_ != Moves().word_; }
  constexpr bool all() const { return (word_ & sign_bits) == 0; }
  // Returns the form that the ABI uses.
  constexpr BySeat<arena_move> array() const { return std::bit_cast<BySeat<arena_move>>(word_); }

 private:
  using Word = std::uint64_t;
  static_assert(sizeof(Word) == sizeof(BySeat<arena_move>));
  static_assert(static_cast<std::uint32_t>(ARENA_NO_MOVE) == UINT32_MAX);
  static_assert(std::endian::native == std::endian::little);

  static constexpr Word sign_bits = 0x8000'0000'8000'0000;

  Word word_ = ~Word{0};
};

}  // namespace arena::plugin
