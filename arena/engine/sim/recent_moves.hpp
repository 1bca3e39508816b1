#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/words.hpp"
#include "engine/sim/player.hpp"

namespace arena::sim {

// The latest moves that took effect in a game, to show what led to a fault.
class RecentMoves {
 public:
  void add(Moves effects) { ring_[count_++ % ring_.size()] = effects; }

  bool empty() const { return count_ == 0; }

  // Oldest first.
  std::string text(int seat, const std::vector<std::string>& move_names) const {
    std::vector<std::string> names;
    for (auto index = count_ - std::min<std::uint64_t>(count_, ring_.size()); index < count_;
         ++index) {
      const Move move = ring_[index % ring_.size()][seat];
      if (move != ARENA_NO_MOVE) names.push_back(move_names[move]);
      if (names.size() > most_named) names.erase(names.begin());
    }
    return names.empty() ? "none" : joined(names, ", ");
  }

 private:
  static constexpr std::size_t most_named = 4;

  std::uint64_t count_ = 0;
  std::array<Moves, seat_count * most_named> ring_{};
};

}  // namespace arena::sim
