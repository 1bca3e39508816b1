// The strongest house bot for rock-paper-scissors. To read it, start at champion/expert.hpp.
#include <memory>

#include "champion/expert.hpp"
#include "champion/generalist.hpp"
#include "champion/guard.hpp"
#include "gestures.hpp"

namespace champion {
namespace {

class Champion {
 public:
  static constexpr const char* summary =
      "Weighs many models of its opponent and of itself; plays at random when they fail";

  explicit Champion(arena::Turn& turn) : gestures_(turn.move_count()), guard_(gestures_) {
    if (gestures_ == 3) {
      expert_ = std::make_unique<Expert>();
    } else {
      generalist_ = std::make_unique<Generalist>(gestures_);
    }
  }

  Move choose(arena::Turn& turn) {
    const Advice advice = expert_ ? expert_->advice() : generalist_->advice();
    if (turn.is_logged()) log_prediction(advice.expected, advice.confidence);
    return guard_.choose(advice, turn.random());
  }

  void observe(Move my_move, Move their_move) {
    guard_.observe(their_move);
    if (!expert_) {
      generalist_->observe(my_move, their_move);
    } else if (expert_->rounds() < expert_rounds) {
      expert_->observe(my_move, their_move);
    } else {
      expert_.reset();
      generalist_ = std::make_unique<Generalist>(gestures_);
    }
  }

 private:
  // The expert would use up the default time for a game, 10 s, in some 400,000 rounds. The
  // generalist takes over long before, and is quick enough for millions.
  static constexpr int expert_rounds = 100'000;

  int gestures_;
  std::unique_ptr<Expert> expert_;  // there is always one of these two
  std::unique_ptr<Generalist> generalist_;
  Guard guard_;
};

}  // namespace
}  // namespace champion

ARENA_BOT_CLASS(champion::Champion, "rps")
