// A Connect Four search that reads its clock at every position, and prints how many it visited.
// With BLUNDERS, it plays that many moves in 100 at random, after it has searched all the same.
// With OUTSIDE it is an ordinary program, which searches the first position.
#include <arena/bot.hpp>
#include <array>
#include <chrono>
#include <cstdio>

namespace {

using Board = std::uint64_t;  // seven bits for each column

class Search {
 public:
  int best_move(Board mine, Board all) {
    deadline_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(90);
    int best = -1;
    for (int depth = 1; !is_late_; ++depth) {
      int found = -1;
      value_of(mine, all, depth, -2, 2, found);
      if (!is_late_) best = found;
    }
    std::printf("%ld positions\n", positions_);
    return best;
  }

 private:
  static bool has_four(Board discs) {
    for (const int step : {1, 6, 7, 8}) {
      const Board pairs = discs & discs >> step;
      if ((pairs & pairs >> 2 * step) != 0) return true;
    }
    return false;
  }

  int value_of(Board mine, Board all, int depth, int alpha, int beta, int& best) {
    ++positions_;
    is_late_ = std::chrono::steady_clock::now() > deadline_;
    if (has_four(mine ^ all)) return -1;
    if (depth == 0 || is_late_) return 0;
    for (const int column : {3, 2, 4, 1, 5, 0, 6}) {
      if ((all >> (7 * column + 5) & 1) != 0) continue;
      int reply = 0;
      const int value = -value_of(mine ^ all, all | (all + (Board{1} << 7 * column)), depth - 1,
                                  -beta, -alpha, reply);
      if (value > alpha || best < 0) best = column;
      alpha = std::max(alpha, value);
      if (alpha >= beta) break;
    }
    return alpha;
  }

  std::chrono::steady_clock::time_point deadline_;
  long positions_ = 0;
  bool is_late_ = false;
};

struct Searcher {
  static arena::Move choose(arena::Turn& turn) {
    Board mine = 0;
    Board all = 0;
    for (int cell = 0; cell < 42; ++cell) {
      const int seat = turn.cell(5 - cell % 6, cell / 6).seat;
      const Board bit = Board{1} << (cell / 6 * 7 + cell % 6);
      all |= seat >= 0 ? bit : 0;
      mine |= seat == turn.seat() ? bit : 0;
    }
    const int best = Search().best_move(mine, all);
#if defined(BLUNDERS)
    if (turn.random().below(100) < BLUNDERS) return turn.random_move();
#endif
    return best;
  }
};

}  // namespace

ARENA_BOT_CLASS(Searcher, "connect4")

#if defined(OUTSIDE)
int main() { return Search().best_move(0, 0) < 0 ? 1 : 0; }
#endif
