#pragma once

#include <arena/game.h>

#include <bit>
#include <cstdint>
#include <string>

#include "base/hash.hpp"

namespace arena::sim {

// Returns the number of bits that hold any value below `count`.
constexpr int bits_for(std::int32_t count) {
  return count < 2 ? 0 : static_cast<int>(std::bit_width(static_cast<std::uint32_t>(count - 1)));
}

// Returns the bits that a log gives to a seat's move, or to the length of its list of orders.
constexpr int answer_bits(const arena_shape& shape) {
  return bits_for(shape.max_orders > 0 ? shape.max_orders + 1 : shape.move_count);
}

// Packs and hashes a game's moves while it is played. MoveSequence reads the bytes back.
//
// The log has the moves that the seats chose and the outcomes of chance, in the order of play, and
// within a turn in the order of seats. Each takes the fewest bits that hold any move (or outcome),
// lowest bit first. A list of orders is its length and then its items. Only the rules can tell
// whose each one is. What the host plays for a seat that has forfeited is left out.
class MoveLog {
 public:
  // If `keep` is false, the log is only hashed, and its memory does not grow.
  explicit MoveLog(bool keep) : keep_(keep) {}

  // `bits` is at most 63.
  void add(std::uint64_t value, int bits) {
    word_ |= value << filled_;
    filled_ += bits;
    if (filled_ < 64) [[likely]]
      return;
    flush(sizeof word_);
    filled_ -= 64;
    word_ = value >> (bits - filled_);
  }

  struct Closed {
    Hash hash;
    std::string bytes;  // empty unless the log is kept
  };
  Closed close();

 private:
  void flush(std::size_t byte_count);
  void hash_new_bytes();

  std::uint64_t word_ = 0;
  int filled_ = 0;
  bool keep_;
  std::string bytes_;
  std::size_t hashed_ = 0;
  Hash hash_{};
};

}  // namespace arena::sim
