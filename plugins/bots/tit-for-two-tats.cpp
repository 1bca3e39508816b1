#include "dilemma.hpp"

namespace {

struct TitForTwoTats {
  static constexpr const char* summary = "Defects only after two defections in a row";

  static arena::Move choose(arena::Turn& turn) {
    // A move from before the game is arena::no_move, which is no defection.
    const bool twice =
        turn.their_move(0) == dilemma::defect && turn.their_move(1) == dilemma::defect;
    return twice ? dilemma::defect : dilemma::cooperate;
  }
};

}  // namespace

ARENA_BOT_CLASS(TitForTwoTats, "ipd")
