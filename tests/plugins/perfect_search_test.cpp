// Where `search` must be perfect with the default budget.
#include <set>

#include "support/bout.hpp"
#include "support/solvers.hpp"

namespace arena::test {
namespace {

using MoveLine = std::vector<sim::Move>;

class SearchAtTicTacToe : public testing::Test {
 protected:
  void expect_best(Bout& bout, const MoveLine& line, sim::Move move) {
    const auto value_after = [&](sim::Move next) {
      MoveLine longer = line;
      longer.push_back(next);
      return solver_.value_of(longer);
    };
    for (const auto other : bout.legal()) {
      EXPECT_GE(value_after(move), value_after(other)) << testing::PrintToString(line) << move;
    }
  }

  // A bot cannot be copied, so each line is played from the start. Gives the number of games.
  int try_every_line(int seat, std::uint64_t seed) {
    int games = 0;
    for (std::vector<MoveLine> waiting = {{}}; !waiting.empty(); ++games) {
      const MoveLine forced = std::move(waiting.back());
      waiting.pop_back();
      Bout bout(*rules_);
      bout.seat("search", seat, seed);
      for (MoveLine line; !bout.is_over(); bout.play(line.back())) {
        const bool is_new = line.size() >= forced.size();
        if (bout.mover() == seat) {
          const auto move = bout.ask();
          if (is_new) expect_best(bout, line, move);
          line.push_back(move);
        } else if (!is_new) {
          line.push_back(forced[line.size()]);
        } else {
          for (const auto move : bout.legal()) waiting.emplace_back(line).push_back(move);
          line = std::move(waiting.back());
          waiting.pop_back();
        }
      }
      EXPECT_GE(bout.position().scores()[seat], 0);
    }
    return games;
  }

  // Asks a fresh bot in one of every `stride` positions. Gives the number of all positions.
  std::size_t try_positions(std::size_t stride) {
    std::set<std::string> seen;
    for (std::vector<MoveLine> waiting = {{}}; !waiting.empty();) {
      const MoveLine line = std::move(waiting.back());
      waiting.pop_back();
      if (!seen.insert(TicTacToeSolver::board_of(line)).second) continue;
      Bout bout(*rules_, line);
      if (bout.is_over()) continue;
      for (const auto move : bout.legal()) waiting.emplace_back(line).push_back(move);
      if (seen.size() % stride != 0) continue;
      bout.seat("search", bout.mover(), seen.size());
      expect_best(bout, line, bout.ask());
    }
    return seen.size();
  }

 private:
  std::unique_ptr<const plugin::Rules> rules_ = rules_of("tictactoe");
  TicTacToeSolver solver_;
};
using SlowSearchAtTicTacToe = SearchAtTicTacToe;

TEST_F(SearchAtTicTacToe, LosesToNoLineOfItsOpponent) {
  for (const int seat : {0, 1}) EXPECT_GT(try_every_line(seat, 0), 50);
}

TEST_F(SlowSearchAtTicTacToe, LosesToNoLineWithOtherSeeds) {
  for (int seed = 1; seed <= 10; ++seed) try_every_line(seed % 2, seed);
}

TEST_F(SearchAtTicTacToe, TakesTheQuickestWinAndTheSlowestLoss) {
  EXPECT_EQ(try_positions(16), 5478);
}

TEST_F(SlowSearchAtTicTacToe, IsPerfectInEveryPosition) { EXPECT_EQ(try_positions(1), 5478); }

// The opponent is perfect: it wins if it is ever let, and otherwise plays at random.
void expect_search_to_win_nim(int coins, int max_take, bool misere, int max_moves) {
  const auto to_take = [&] { return (coins - (misere ? 1 : 0)) % (max_take + 1); };
  const auto game = "nim:coins=" + std::to_string(coins) + ",max_take=" + std::to_string(max_take) +
                    (misere ? ",misere=true" : ",misere=false");
  const auto rules = rules_of(game);
  const int seat = to_take() == 0 ? 1 : 0;
  auto stream = Bout::stream(coins);
  Bout bout(*rules);
  bout.seat("search", seat, coins);
  while (!bout.is_over() && max_moves > 0) {
    sim::Move move = 1 + arena_random_next_below(&stream, std::min(coins, max_take));
    if (bout.mover() == seat) {
      move = bout.ask();
      ASSERT_EQ(move, to_take()) << game << " with " << coins << " left";
      --max_moves;
    }
    bout.play(move);
    coins -= move;
  }
}

constexpr int all_its_moves = 10'000;

TEST(SearchAtNim, WinsEveryWonPositionOfASmallPile) {
  for (int coins = 1; coins <= 14; ++coins) {
    for (const int max_take : {1, 2, 3, 5}) {
      expect_search_to_win_nim(coins, max_take, coins % 2 == max_take % 2, all_its_moves);
    }
  }
}

TEST(SearchAtNim, SeesToTheEndOfAThousandCoins) {
  for (const int max_take : {2, 3, 10, 100, 600, 10'000}) {
    for (const bool misere : {false, true}) expect_search_to_win_nim(1000, max_take, misere, 4);
  }
}

TEST(SlowSearchAtNim, WinsEveryWonPositionUpToAThousandCoins) {
  for (const int max_take : {1, 2, 3, 4, 7, 16, 50, 170, 333, 499, 500, 800, 998, 10'000}) {
    for (const bool misere : {false, true}) {
      for (int coins = 1; coins < 1000; coins += coins < 40 ? 1 : 13) {
        expect_search_to_win_nim(coins, max_take, misere, 2);
      }
      expect_search_to_win_nim(1000, max_take, misere, all_its_moves);
    }
  }
}

class SearchAtConnect4 : public testing::Test {
 protected:
  // Each game starts from 30 moves that fill no column above `tallest`, with a bot that knows
  // nothing. With 5, all columns stay open, which makes the most positions.
  void try_endgames(int count, int tallest) {
    while (count > 0) {
      MoveLine line;
      FourInARow board;
      if (!open(board, line, tallest)) continue;
      --count;
      play_to_the_end(board, line, 0, count);
      if (count % 4 == 0) play_to_the_end(board, line, 1, count);
    }
  }

  void try_endgame(const std::string& columns, int seed) {
    MoveLine line;
    FourInARow board;
    for (const char digit : columns) board = board.after(line.emplace_back(digit - '0'));
    play_to_the_end(board, line, 0, seed);
  }

 private:
  // Gives false if it finds no such position, or one with a win in one move: that is no test.
  bool open(FourInARow& board, MoveLine& line, int tallest) {
    while (line.size() < 30) {
      const auto column = quiet_column(board, tallest);
      if (!column) return false;
      line.push_back(*column);
      board = board.after(*column);
    }
    for (int column = 0; column < 7; ++column) {
      if (board.height(column) < 6 && board.wins(column)) return false;
    }
    return true;
  }

  std::optional<int> quiet_column(const FourInARow& board, int tallest) {
    int columns[7];
    int count = 0;
    for (int column = 0; column < 7; ++column) {
      if (board.height(column) < tallest && !board.wins(column)) columns[count++] = column;
    }
    if (count == 0) return std::nullopt;
    return columns[arena_random_next_below(&stream_, count)];
  }

  void play_to_the_end(FourInARow board, MoveLine line, int seat, int seed) {
    Bout bout(*rules_, line);
    bout.seat("search", seat, seed);
    while (!bout.is_over()) {
      const auto outcomes = board.outcomes();
      const auto best = std::ranges::max_element(outcomes);
      const auto move =
          bout.mover() == seat ? bout.ask() : static_cast<int>(best - outcomes.begin());
      ASSERT_EQ(outcomes[move], *best) << move << " after " << testing::PrintToString(line);
      bout.play(move);
      board = board.after(move);
      line.push_back(move);
    }
  }

  std::unique_ptr<const plugin::Rules> rules_ = rules_of("connect4");
  arena_random stream_ = Bout::stream(4);
};
using SlowSearchAtConnect4 = SearchAtConnect4;

TEST_F(SearchAtConnect4, IsPerfectWithTwelveEmptyCells) {
  try_endgames(40, 5);
  try_endgames(20, 6);
}

TEST_F(SearchAtConnect4, FindsAWinAtTheEdgeBehindFiveDrawsThatAreCostlyToProve) {
  for (int seed = 0; seed < 8; ++seed) try_endgame("634123103352363651156400016220", seed);
}

TEST_F(SlowSearchAtConnect4, IsPerfectInThousandsOfEndgames) {
  try_endgames(2000, 5);
  try_endgames(1000, 6);
}

}  // namespace
}  // namespace arena::test
