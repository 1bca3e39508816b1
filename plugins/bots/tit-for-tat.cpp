#include "dilemma.hpp"

namespace {

struct TitForTat {
  static constexpr const char* summary = "Cooperates, then copies the opponent's last move";

  static arena::Move choose(arena::Turn& turn) {
    return turn.moves_made() == 0 ? dilemma::cooperate : turn.their_move();
  }
};

}  // namespace

ARENA_BOT_CLASS(TitForTat, "ipd")
