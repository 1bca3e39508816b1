#include "dilemma.hpp"

namespace {

struct SuspiciousTitForTat {
  static constexpr const char* summary = "Defects, then copies the opponent's last move";

  static arena::Move choose(arena::Turn& turn) {
    return turn.moves_made() == 0 ? dilemma::defect : turn.their_move();
  }
};

}  // namespace

ARENA_BOT_CLASS(SuspiciousTitForTat, "ipd")
