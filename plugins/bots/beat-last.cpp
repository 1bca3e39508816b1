#include "gestures.hpp"

namespace {

struct BeatLast {
  static constexpr const char* summary = "Beats the opponent's last move";

  static arena::Move choose(arena::Turn& turn) {
    return turn.moves_made() == 0 ? turn.random_move() : move_that_beats(turn.their_move(), turn);
  }
};

}  // namespace

ARENA_BOT_CLASS(BeatLast, "rps")
