// Alpha-beta search, which values good squares and having many moves.
#pragma once

#include "board.hpp"

namespace othello {

class Search {
 public:
  // Returns the value of a move for its player, `depth` moves deep. If that is below `floor`, the
  // result is only known to be below it too.
  int value_of(const Board& board, int move, int depth, int floor = -unbounded) {
    return -value(board.after(move), depth - 1, -unbounded, 1 - floor);
  }
  std::int64_t positions() const { return positions_; }

  static constexpr int unbounded = 1'000'000;

 private:
  int value(const Board& board, int depth, int alpha, int beta) {
    ++positions_;
    auto moves = board.moves();
    if (moves == 0 && board.passed().moves() == 0) return 1000 * lead_on(board);
    if (depth <= 0) {
      return worth_of_squares(board) +
             3 * (std::popcount(moves) - std::popcount(board.passed().moves()));
    }
    if (moves == 0) return -value(board.passed(), depth, -beta, -alpha);
    int best = -unbounded;
    for (; moves != 0 && best < beta; moves &= moves - 1) {
      const auto next = board.after(std::countr_zero(moves));
      best = std::max(best, -value(next, depth - 1, -beta, -std::max(alpha, best)));
    }
    return best;
  }

  std::int64_t positions_ = 0;
};

inline arena::Move best_at_depth(arena::Turn& turn, const Board& board, int depth, Search& search) {
  int floor = -Search::unbounded;
  return best_move(turn, [&](int move) {
    const int value = search.value_of(board, move, depth, floor);
    floor = std::max(floor, value);
    return value;
  });
}

}  // namespace othello
