// Decides when to play at random instead of as advised. Nobody can gain on random play, so this
// limits what even an opponent that foresees all the advice can win.
#pragma once

#include "../learning.hpp"
#include "odds.hpp"

namespace champion {

class Guard {
 public:
  explicit Guard(int gestures) : gestures_(gestures) {}

  Move choose(const Advice& advice, arena::Random& random) {
    // The more the advice has cost me, the better it must have been doing of late.
    const float bar = higher(lowest_bar, level_bar - bar_per_point * credit_);
    // A small edge is mostly noise. To act on it always would make me predictable for nothing.
    followed_ = form_ > bar && advice.edge > sure_edge * random.fraction();
    advised_ = advice.move;
    return followed_ ? advised_ : random.below(gestures_);
  }

  void observe(Move their_move) {
    const auto payoff = static_cast<float>(reward_of_round(advised_, their_move, gestures_));
    form_ = form_memory * form_ + payoff + trace;
    credit_ = credit_memory * credit_ + (followed_ ? payoff : trace);
  }

 private:
  // So the form stays under 50, and luck alone gives about 4 either way.
  static constexpr float form_memory = 0.98F;
  static constexpr float credit_memory = 0.9998F;
  static constexpr float lowest_bar = -8;
  static constexpr float level_bar = -4;
  // So at a credit of about -110 no form is good enough.
  static constexpr float bar_per_point = 0.5F;
  static constexpr float sure_edge = 0.1F;

  int gestures_;
  float form_ = 0;    // what the advice has earned of late, or would have
  float credit_ = 0;  // what it has earned in the rounds when I followed it
  Move advised_ = 0;
  bool followed_ = false;
};

}  // namespace champion
