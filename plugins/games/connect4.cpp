// Connect Four. A move is a column, counted from 0 at the left.
#include "line_game.hpp"

namespace {

struct Connect4 : LineGame<Connect4> {
  static constexpr const char* name = "connect4";
  static constexpr const char* summary = "Drop discs into columns in turn; four in a line win";
  static constexpr std::uint32_t rules_version = 1;
  static constexpr arena::Parameter parameters[] = {
      {"rows", ARENA_INTEGER, "6", "rows of the board", 1, 100},
      {"columns", ARENA_INTEGER, "7", "columns of the board", 1, 100},
      {"opening", ARENA_INTEGER, "0", "random moves before the bots take over", 0, 9999},
  };

  static const char* measure(arena::Settings settings, arena_shape& shape) {
    return Connect4(settings).measure_board(shape);
  }

  explicit Connect4(arena::Settings settings) : LineGame(settings, 4) {}

  int move_count() const { return columns(); }

  int cell_of(arena::Move column) const {
    for (int cell = (rows() - 1) * columns() + column; cell >= 0; cell -= columns()) {
      if (is_empty(cell)) return cell;
    }
    return nowhere;
  }
};

}  // namespace

ARENA_GAME_CLASS(Connect4)
