#include "gestures.hpp"

namespace {

class Markov {
 public:
  static constexpr const char* summary = "Beats what most often followed the opponent's last move";

  explicit Markov(arena::Turn& turn)
      : after_(static_cast<std::size_t>(turn.move_count()), GestureCounts(turn)) {}

  arena::Move choose(arena::Turn& turn) {
    if (last_ == arena::no_move) return turn.random_move();
    return move_that_beats(after_last().commonest(turn.random()), turn);
  }

  void observe(arena::Move /*mine*/, arena::Move theirs) {
    if (last_ != arena::no_move) after_last().add(theirs);
    last_ = theirs;
  }

 private:
  GestureCounts& after_last() { return after_[static_cast<std::size_t>(last_)]; }

  std::vector<GestureCounts> after_;
  arena::Move last_ = arena::no_move;
};

}  // namespace

ARENA_BOT_CLASS(Markov, "rps")
