#include "othello/search.hpp"

namespace othello {
namespace {

struct Expert {
  static constexpr const char* summary =
      "Searches as deep as the work budget allows, and solves endings";

  static arena::Move choose(arena::Turn& turn) {
    // One move deeper takes about this many times as long.
    constexpr int growth = 5;
    const auto board = board_of(turn);
    Search search;
    auto best = turn.legal()[0];
    for (int depth = 1; depth <= std::popcount(board.empty()) && turn.legal().size() > 1 &&
                        search.positions() * growth < turn.work_budget();
         ++depth) {
      best = best_at_depth(turn, board, depth, search);
    }
    return best;
  }
};

}  // namespace
}  // namespace othello

ARENA_BOT_CLASS(othello::Expert, "othello")
