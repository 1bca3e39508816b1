#pragma once

#include <cstdint>
#include <string>

#include "base/hash.hpp"

namespace arena::sim {

// The bits that a value below `count` is logged in.
int bits_for(std::int32_t count);

// A game's moves as they were chosen, and the outcomes of chance, in the order of play and seats.
// Each is packed into the fewest bits that hold any move (or outcome), lowest bit first. The rules
// say whose each one is.
class MoveLog {
 public:
  // A log that is not kept is only hashed, in constant memory.
  explicit MoveLog(bool keep) : keep_(keep) {}

  // Up to 63 bits.
  void add(std::uint64_t value, int bits) {
    word_ |= value << filled_;
    filled_ += bits;
    if (filled_ < 64) [[likely]]
      return;
    spill(sizeof word_);
    filled_ -= 64;
    word_ = value >> (bits - filled_);
  }

  struct Closed {
    Hash hash;
    std::string bytes;  // empty unless kept
  };
  Closed close();

 private:
  void spill(std::size_t byte_count);
  void hash_rest();

  std::uint64_t word_ = 0;
  int filled_ = 0;
  bool keep_;
  std::string bytes_;
  std::size_t hashed_ = 0;
  Hash hash_{};
};

class MoveLogReader {
 public:
  explicit MoveLogReader(std::string_view bytes) : bytes_(bytes) {}

  // -1 past the end.
  std::int32_t take(int bits);

 private:
  std::string_view bytes_;
  std::uint64_t word_ = 0;
  int filled_ = 0;
};

}  // namespace arena::sim
