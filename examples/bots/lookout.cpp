// Connect Four. It searches its own copy of the board with alpha-beta, one move deeper each time,
// until its time for the move is up.
#include <algorithm>
#include <arena/bot.hpp>
#include <cstdlib>
#include <numeric>
#include <vector>

class Lookout {
 public:
  static constexpr const char* summary = "Searches Connect Four with alpha-beta";

  explicit Lookout(arena::Turn& turn)
      : turn_(turn),
        rows_(turn.game_settings().get<int>("rows")),
        columns_(turn.game_settings().get<int>("columns")),
        stacks_(columns_),
        order_(columns_) {
    // The middle is usually best, and alpha-beta skips more when good moves come first.
    std::iota(order_.begin(), order_.end(), 0);
    std::stable_sort(order_.begin(), order_.end(),
                     [&](int one, int other) { return worth(one) > worth(other); });
  }

  arena::Move choose(arena::Turn& turn) {
    read_board(turn);
    arena::Move best = turn.random_move();
    for (int depth = 1; depth <= rows_ * columns_; ++depth) {
      const Line line = search(turn.seat(), depth, -infinity, infinity);
      if (is_out_of_time()) break;  // a search that was cut short says nothing
      best = line.move;
      if (std::abs(line.value) > win / 2) break;  // the end of the game is in sight
    }
    return best;
  }

 private:
  static constexpr int win = 1'000'000;
  static constexpr int infinity = 2 * win;

  struct Line {
    int value;  // for the seat that moves
    arena::Move move;
  };

  bool is_out_of_time() const { return turn_.time_left().count() == 0; }

  void read_board(const arena::Turn& turn) {
    for (int column = 0; column < columns_; ++column) {
      stacks_[column].clear();
      for (int row = rows_ - 1; row >= 0; --row) {  // row 0 is at the top
        const int seat = turn.cell(row, column).seat;
        if (seat != ARENA_NO_SEAT) stacks_[column].push_back(seat);
      }
    }
  }

  // Only values between alpha and beta can still change the choice further up.
  Line search(int seat, int depth, int alpha, int beta) {
    Line best{0, arena::no_move};  // a full board is a draw
    for (const int column : order_) {
      if (height(column) == rows_) continue;
      if (is_out_of_time()) break;
      const int length = longest_line(seat, column);
      // Short of a win, a disc gains by its column and by the line that it makes.
      int value = length >= 4 ? win + depth : worth(column) + length * length;
      if (length < 4 && depth > 1) {
        stacks_[column].push_back(seat);
        value -= search(1 - seat, depth - 1, value - beta, value - alpha).value;
        stacks_[column].pop_back();
      }
      if (best.move == arena::no_move || value > best.value) best = {value, column};
      alpha = std::max(alpha, value);
      if (alpha >= beta) break;
    }
    return best;
  }

  // That a disc dropped into the column would be part of.
  int longest_line(int seat, int column) const {
    const auto run = [&](int right, int up) {
      int count = 0;
      while (holds(seat, column + (count + 1) * right, height(column) + (count + 1) * up)) ++count;
      return count;
    };
    return 1 + std::max({run(0, -1), run(1, 0) + run(-1, 0), run(1, 1) + run(-1, -1),
                         run(1, -1) + run(-1, 1)});
  }

  bool holds(int seat, int column, int level) const {
    return column >= 0 && column < columns_ && level >= 0 && level < height(column) &&
           stacks_[column][level] == seat;
  }

  int height(int column) const { return static_cast<int>(stacks_[column].size()); }
  int worth(int column) const { return columns_ - std::abs(2 * column - (columns_ - 1)); }

  const arena::Turn& turn_;  // the same object throughout the game
  int rows_;
  int columns_;
  std::vector<std::vector<int>> stacks_;  // each column's discs, as seats, from the bottom
  std::vector<int> order_;
};

ARENA_BOT_CLASS(Lookout, "connect4")
