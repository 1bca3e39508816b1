#include "gestures.hpp"

namespace {

class Frequency {
 public:
  static constexpr const char* summary = "Beats the opponent's commonest move";

  explicit Frequency(arena::Turn& turn) : seen_(turn) {}

  arena::Move choose(arena::Turn& turn) const {
    return move_that_beats(seen_.commonest(turn.random()), turn);
  }

  void observe(arena::Move /*mine*/, arena::Move theirs) { seen_.add(theirs); }

 private:
  GestureCounts seen_;
};

}  // namespace

ARENA_BOT_CLASS(Frequency, "rps")
