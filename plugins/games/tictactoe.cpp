// Tic-tac-toe and every other m,n,k game. A move is a cell, counted from 0 by rows.
#include "line_game.hpp"

namespace {

struct TicTacToe : LineGame<TicTacToe> {
  static constexpr const char* name = "tictactoe";
  static constexpr const char* summary = "Mark cells in turn; a line wins";
  static constexpr std::uint32_t rules_version = 1;
  static constexpr arena::Parameter parameters[] = {
      {"rows", ARENA_INTEGER, "3", "rows of the board", 1, 100},
      {"columns", ARENA_INTEGER, "3", "columns of the board", 1, 100},
      {"line", ARENA_INTEGER, "3", "marks in a row that win", 1, 100},
      {"opening", ARENA_INTEGER, "0", "random moves before the bots take over", 0, 9999},
  };

  static const char* measure(arena::Settings settings, arena_shape& shape) {
    return TicTacToe(settings).measure_board(shape);
  }

  explicit TicTacToe(arena::Settings settings) : LineGame(settings, settings.get<int>("line")) {}

  int move_count() const { return rows() * columns(); }
  bool is_legal(arena::Move move) const { return is_empty(move); }
  static int cell_of(arena::Move move) { return move; }
};

}  // namespace

ARENA_GAME_CLASS(TicTacToe)
