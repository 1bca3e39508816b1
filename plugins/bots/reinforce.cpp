// Multiplicative weights. Each gesture has a weight, and is played in proportion to it. The bot
// ignores the order of the opponent's moves, so it finds a bias but not a pattern.
#include <algorithm>

#include "learning.hpp"

namespace {

class Reinforce {
 public:
  static constexpr const char* summary = "Plays at random, and shifts its odds toward what wins";

  explicit Reinforce(arena::Turn& turn)
      : gestures_(turn.move_count()), weights_(gestures_, 1.0), log_(turn, gestures_) {}

  arena::Move choose(arena::Turn& turn) {
    double total = 0;
    for (const double weight : weights_) total += weight;
    double drawn = turn.random().fraction() * total;
    arena::Move move = 0;
    while (move < gestures_ - 1 && drawn >= weights_[move]) drawn -= weights_[move++];
    log_.place(move, move);
    return move;
  }

  void observe(arena::Move mine, arena::Move theirs) {
    log_.settle(mine, theirs);
    // The opponent's move shows how every gesture would have done, not just the one played.
    double heaviest = 0;
    for (arena::Move move = 0; move < gestures_; ++move) {
      const int reward = reward_of_round(move, theirs, gestures_);
      if (reward > 0) weights_[move] *= step;
      if (reward < 0) weights_[move] /= step;
      heaviest = std::max(heaviest, weights_[move]);
    }
    // Only the ratios matter, and weights that were left to grow would overflow.
    for (double& weight : weights_) weight = std::max(weight / heaviest, lightest);
  }

 private:
  // A larger step learns sooner, but takes more runs of luck for a bias.
  static constexpr double step = 1.15;
  // No gesture falls so far behind that it cannot come back when the opponent changes.
  static constexpr double lightest = 1e-4;

  int gestures_;
  std::vector<double> weights_;
  BetLog log_;
};

}  // namespace

ARENA_BOT_CLASS(Reinforce, "rps")
