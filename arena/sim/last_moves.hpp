#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/words.hpp"
#include "sim/player.hpp"

namespace arena::sim {

// The latest moves that took effect for one seat, to show what led to a fault.
class LastMoves {
 public:
  void add(Move move) {
    if (move != ARENA_NO_MOVE) ring_[count_++ % ring_.size()] = move;
  }

  bool empty() const { return count_ == 0; }

  // Oldest first.
  std::string text(const std::vector<std::string>& move_names) const {
    std::vector<std::string> names;
    for (auto index = count_ - std::min<std::uint64_t>(count_, ring_.size()); index < count_;
         ++index) {
      names.push_back(move_names[ring_[index % ring_.size()]]);
    }
    return empty() ? "none" : joined(names, ", ");
  }

 private:
  std::array<Move, 4> ring_{};
  std::uint64_t count_ = 0;
};

}  // namespace arena::sim
