#include "gestures.hpp"

namespace {

class Frequency {
 public:
  static constexpr const char* summary = "Beats the opponent's commonest move";

  explicit Frequency(arena::Turn& turn) : seen_(turn), logged_(turn.is_logged()) {}

  arena::Move choose(arena::Turn& turn) const {
    const arena::Move expected = seen_.commonest(turn.random());
    if (logged_) log_prediction(expected, seen_.chance_of(expected));
    return move_that_beats(expected, turn);
  }

  void observe(arena::Move /*mine*/, arena::Move theirs) { seen_.add(theirs); }

 private:
  GestureCounts seen_;
  bool logged_;
};

}  // namespace

ARENA_BOT_CLASS(Frequency, "rps")
