#include "dilemma.hpp"

namespace {

struct Pavlov {
  static constexpr const char* summary =
      "Win-stay, lose-shift: changes its move after the opponent defects";

  static arena::Move choose(arena::Turn& turn) {
    if (turn.moves_made() == 0) return dilemma::cooperate;
    // Staying after cooperation and shifting after defection comes to this.
    return turn.my_move() == turn.their_move() ? dilemma::cooperate : dilemma::defect;
  }
};

}  // namespace

ARENA_BOT_CLASS(Pavlov, "ipd")
