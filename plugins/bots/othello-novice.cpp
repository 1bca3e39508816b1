#include "othello/board.hpp"

namespace othello {
namespace {

struct Novice {
  static constexpr const char* summary =
      "Takes corners, avoids the squares beside them, and flips most";

  static arena::Move choose(arena::Turn& turn) {
    const auto board = board_of(turn);
    return best_move(turn, [&](int move) {
      const auto next = board.after(move);
      return -worth_of_squares(next) - lead_on(next);
    });
  }
};

}  // namespace
}  // namespace othello

ARENA_BOT_CLASS(othello::Novice, "othello")
