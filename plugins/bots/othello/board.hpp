// What the house bots for Othello share.
#pragma once

#include <algorithm>
#include <arena/bot.hpp>

#include "../../games/othello_board.hpp"

namespace othello {

inline Board board_of(const arena::Turn& turn) {
  Board board;
  for (int square = 0; square < 64; ++square) {
    const int owner = turn.cell(square / 8, square % 8).seat;
    if (owner != ARENA_NO_SEAT)
      (owner == turn.seat() ? board.mine : board.theirs) |= bit_of(square);
  }
  return board;
}

// Returns how many more of these squares the player to move has than the other.
inline int lead_on(const Board& board, Squares squares = ~Squares{0}) {
  return std::popcount(board.mine & squares) - std::popcount(board.theirs & squares);
}

// Corners can never be flipped. The squares beside an empty corner give it away.
inline int worth_of_squares(const Board& board) {
  constexpr Squares corners = 0x8100000000000081;
  constexpr Squares edges = 0x3C0081818181003C;
  Squares risky = 0;
  for (int direction = 0; direction < 8; ++direction)
    risky |= step(corners & board.empty(), direction);
  return 30 * lead_on(board, corners) - 8 * lead_on(board, risky) + 2 * lead_on(board, edges);
}

// Returns the legal move with the highest `worth(move)`. Chance decides between equal ones.
template <class Worth>
arena::Move best_move(arena::Turn& turn, Worth worth) {
  std::pair<double, arena::Move> best(-1e9, pass);
  for (const arena::Move move : turn.legal())
    best = std::max(best, {worth(move) + turn.random().fraction(), move});
  return best.second;
}

}  // namespace othello
