// Connect Four. A move is a column, counted from 0 at the left.
#include <bit>

#include "line_game.hpp"

namespace {

class Connect4 : public LineGame<Connect4> {
 public:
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

  explicit Connect4(arena::Settings settings) : LineGame(settings, 4) {
    if (rows() * columns() > 64 || columns() > 16) return;
    for (int row = 0; row < rows(); ++row) left_column_ |= bit_of(row * columns());
    for (int column = 0; column + 3 < columns(); ++column) left_ends_ |= left_column_ << column;
  }

  int move_count() const { return columns(); }
  bool is_legal(arena::Move column) const { return is_empty(column); }

  int cell_of(arena::Move column) const {
    if (is_small()) {
      return 63 - std::countl_zero(left_column_ << column & ~(first_marks(0) | first_marks(1)));
    }
    int cell = (rows() - 1) * columns() + column;
    while (!is_empty(cell)) cell -= columns();
    return cell;
  }

  bool completes_line(int cell) const {
    if (!is_small()) return LineGame::completes_line(cell);
    const auto marks = first_marks(mover()) | bit_of(cell);
    const auto starts_of_four = [marks](int step) {
      const auto pairs = marks & marks >> step;
      return pairs & pairs >> 2 * step;
    };
    return (starts_of_four(columns()) |
            ((starts_of_four(1) | starts_of_four(columns() + 1)) & left_ends_) |
            (starts_of_four(columns() - 1) & left_ends_ << 3)) != 0;
  }

 private:
  // A seat's marks then fit one word, and shifting it finds lines without a loop.
  bool is_small() const { return left_column_ != 0; }

  std::uint64_t left_column_ = 0;
  std::uint64_t left_ends_ = 0;  // the cells with three more to their right
};

}  // namespace

ARENA_GAME_CLASS(Connect4)
