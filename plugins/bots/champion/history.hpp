// The latest rounds, packed so that two stretches of the game can be compared at once.
#pragma once

#include <cstdint>

#include "odds.hpp"

namespace champion {

// Each side's last 16 moves, two bits each, with the latest lowest.
using Runs = std::array<std::uint32_t, 2>;

class History {
 public:
  static constexpr int reach = 1024;  // rounds; a limit keeps time and memory constant

  void add(Move my_move, Move their_move) {
    latest_ = {latest_[theirs] << 2 | their_move, latest_[mine] << 2 | my_move};
    runs_[++rounds_ % reach] = latest_;
    lead_ += wrap(my_move - their_move + 1) - 1;
    best_lead_ = std::max(best_lead_, lead_);
  }

  int rounds() const { return rounds_; }
  int best_lead() const { return best_lead_; }

  const Runs& runs_after(unsigned rounds) const { return runs_[rounds % reach]; }
  const Runs& runs() const { return latest_; }

  // Rounds before the first read as rock.
  Move move(Side side, int back = 0) const {
    return static_cast<Move>(latest_[side] >> 2 * back & 3);
  }
  // By how much a move went up from the one before it.
  int step(Side side, int back = 0) const { return wrap(move(side, back) - move(side, back + 1)); }
  // 0 if that side drew, 1 if it won, 2 if it lost.
  int outcome(Side side, int back = 0) const {
    return wrap(move(side, back) - move(other(side), back));
  }

 private:
  std::array<Runs, reach> runs_{};
  Runs latest_{};
  int rounds_ = 0;
  int lead_ = 0;
  int best_lead_ = 0;
};

}  // namespace champion
