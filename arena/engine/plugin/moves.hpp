#pragma once

#include <bit>
#include <cstdint>

#include "engine/plugin/rules.hpp"

namespace arena::plugin {

// The moves of one turn, with ARENA_NO_MOVE for a seat that made none. They are one word, which
// stays in a register: compilers pass an array's halves through memory, and that stalls the game
// loop.
class Moves {
 public:
  constexpr Moves() = default;
  constexpr Moves(arena_move first, arena_move second)
      : word_(static_cast<std::uint32_t>(first) | static_cast<std::uint64_t>(second) << 32) {}
  explicit constexpr Moves(const BySeat<arena_move>& moves)
      : word_(std::bit_cast<std::uint64_t>(moves)) {}

  constexpr arena_move operator[](int seat) const {
    return static_cast<arena_move>(word_ >> 32 * seat);
  }
  constexpr bool operator==(const Moves&) const = default;
  constexpr bool any() const { return word_ != Moves().word_; }
  constexpr bool all() const { return (word_ & Moves(INT32_MIN, INT32_MIN).word_) == 0; }
  // As the ABI takes them.
  constexpr BySeat<arena_move> array() const { return std::bit_cast<BySeat<arena_move>>(word_); }

 private:
  static_assert(static_cast<std::uint32_t>(ARENA_NO_MOVE) == UINT32_MAX);
  static_assert(std::endian::native == std::endian::little);

  std::uint64_t word_ = UINT64_MAX;
};

}  // namespace arena::plugin
