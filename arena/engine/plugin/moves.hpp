#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/plugin/seats.hpp"

namespace arena::plugin {

// The moves of one turn in a game of two seats. A seat that made none has ARENA_NO_MOVE.
//
// They are packed into one word, which stays in a register. Compilers pass the items of an array
// through memory, and that stalls the game loop.
class MovePair {
 public:
  using Array = std::array<arena_move, 2>;

  constexpr MovePair() = default;
  constexpr MovePair(arena_move first, arena_move second)
      : word_(static_cast<std::uint32_t>(first) | Word{static_cast<std::uint32_t>(second)} << 32) {}
  explicit constexpr MovePair(const Array& moves) : word_(std::bit_cast<Word>(moves)) {}

  constexpr arena_move operator[](int seat) const {
    return static_cast<arena_move>(word_ >> 32 * seat);
  }
  constexpr bool operator==(const MovePair&) const = default;
  constexpr bool any() const { return word_ != MovePair().word_; }
  constexpr bool all() const { return (word_ & sign_bits) == 0; }
  // Returns the form that the ABI uses.
  constexpr Array array() const { return std::bit_cast<Array>(word_); }

 private:
  using Word = std::uint64_t;
  static_assert(static_cast<std::uint32_t>(ARENA_NO_MOVE) == UINT32_MAX);
  static_assert(std::endian::native == std::endian::little);

  static constexpr Word sign_bits = 0x8000'0000'8000'0000;

  Word word_ = ~Word{0};
};

// The moves of one turn in any game. A seat that made none, or does not exist, has ARENA_NO_MOVE.
class Moves {
 public:
  constexpr Moves() { moves_.fill(ARENA_NO_MOVE); }
  explicit constexpr Moves(MovePair pair) : Moves() {
    moves_[0] = pair[0];
    moves_[1] = pair[1];
  }
  // Only that seat has moved.
  static constexpr Moves of_seat(int seat, arena_move move) {
    Moves moves;
    moves[seat] = move;
    return moves;
  }

  constexpr arena_move operator[](int seat) const { return moves_[seat]; }
  constexpr arena_move& operator[](int seat) { return moves_[seat]; }
  constexpr bool operator==(const Moves&) const = default;
  constexpr bool any() const {
    arena_move common_bits = ARENA_NO_MOVE;
    for (const auto move : moves_) common_bits &= move;
    return common_bits != ARENA_NO_MOVE;
  }
  constexpr MovePair first_two() const { return {moves_[0], moves_[1]}; }

  arena_move* data() { return moves_.data(); }
  const arena_move* begin() const { return moves_.data(); }
  const arena_move* end() const { return moves_.data() + max_seats; }

 private:
  std::array<arena_move, max_seats> moves_{};
};

using Orders = std::vector<arena_move>;

// What one seat chose in one turn. In a game of orders, `move` is the length that it gave for its
// list. If that is out of range, `orders` is empty.
struct Choice {
  arena_move move = ARENA_NO_MOVE;
  Orders orders{};

  static Choice of_orders(const Orders& orders) {
    return {static_cast<arena_move>(orders.size()), orders};
  }
  // A plugin has written into `room`, and has returned `count`.
  static Choice of_orders(const Orders& room, arena_move count, std::int32_t max_count) {
    return {count, {room.begin(), room.begin() + (count >= 0 && count <= max_count ? count : 0)}};
  }
  bool operator==(const Choice&) const = default;
};

}  // namespace arena::plugin
