// What the bots that learn rock-paper-scissors share.
#pragma once

#include "gestures.hpp"

// 1 for a win, 0 for a draw and -1 for a loss.
inline int reward_of_round(arena::Move mine, arena::Move theirs, int gestures) {
  if (mine == theirs) return 0;
  const int places_ahead = mine > theirs ? mine - theirs : mine - theirs + gestures;
  return places_ahead % 2 == 1 ? 1 : -1;
}

// What a bot expects of the opponent's next move.
struct GestureOdds {
  explicit GestureOdds(const arena::Turn& turn)
      : chances(turn.move_count()), earnings_(turn.move_count()) {}

  // The move that earns most on average. That need not beat the likeliest gesture: against 40%
  // rock, 25% paper and 35% scissors, paper earns 0.05 and rock earns 0.1.
  arena::Move best_answer(arena::Random& random) {
    const int gestures = static_cast<int>(chances.size());
    earnings_[0] = 0;
    for (arena::Move theirs = 0; theirs < gestures; ++theirs) {
      earnings_[0] += chances[theirs] * reward_of_round(0, theirs, gestures);
    }
    // Two neighbours have opposite results against every gesture but themselves. So each one's
    // earnings follow from the last one's, which spares a million steps with 1,001 gestures.
    for (arena::Move mine = 1; mine < gestures; ++mine) {
      earnings_[mine] = chances[mine - 1] - chances[mine] - earnings_[mine - 1];
    }
    return highest_valued(earnings_, random);
  }

  void log_likeliest() const {
    std::size_t likeliest = 0;
    for (std::size_t move = 1; move < chances.size(); ++move) {
      if (chances[move] > chances[likeliest]) likeliest = move;
    }
    log_prediction(static_cast<arena::Move>(likeliest), chances[likeliest]);
  }

  std::vector<double> chances;  // one a gesture; they add up to 1

 private:
  std::vector<double> earnings_;
};

// The log of a bot that learns which moves pay, and has no model of the opponent. Such a bot's move
// is a bet on the gesture that it last beat in the same situation, and the confidence is how often
// its bets have lately been right.
class BetLog {
 public:
  BetLog(arena::Turn& turn, std::size_t situations)
      : turn_(turn),
        logged_(turn.is_logged()),
        last_beaten_(logged_ ? situations : 0, arena::no_move),
        confidence_(1.0 / turn.move_count()) {}

  void place(arena::Move mine, std::size_t situation) {
    if (!logged_) return;
    situation_ = situation;
    expected_ = last_beaten_[situation];
    if (expected_ == arena::no_move || !beats(mine, expected_)) {
      expected_ = move_beaten_by(mine, turn_);
    }
    log_prediction(expected_, confidence_);
  }

  void settle(arena::Move mine, arena::Move theirs) {
    if (!logged_) return;
    if (beats(mine, theirs)) last_beaten_[situation_] = theirs;
    confidence_ += ((theirs == expected_ ? 1 : 0) - confidence_) / rounds_remembered;
  }

 private:
  static constexpr double rounds_remembered = 30;

  bool beats(arena::Move mine, arena::Move theirs) const {
    return reward_of_round(mine, theirs, turn_.move_count()) > 0;
  }

  const arena::Turn& turn_;
  bool logged_;
  std::vector<arena::Move> last_beaten_;  // by situation
  double confidence_;
  std::size_t situation_ = 0;
  arena::Move expected_ = arena::no_move;
};
