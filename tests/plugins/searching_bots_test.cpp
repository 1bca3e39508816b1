// `search`, `mcts` and `heuristic` in the shipped games.
#include "support/bout.hpp"

namespace arena::test {
namespace {

class SearchingBots : public Desk {
 protected:
  // The first bot's side.
  Json record(const std::string& pair, const std::string& game, int games,
              const std::string& flags = "") const {
    // A busy machine must not turn a test of play into one of time.
    return json("match " + pair + " --seed 1 --move-time 10s --game-time 100s --game " + game +
                " --games " + std::to_string(games) + " " + flags)["bots"][0];
  }

  static sim::Move move_of(const std::string& bot, const std::string& game,
                           const std::vector<sim::Move>& line, int seed = 0) {
    const auto rules = rules_of(game);
    Bout bout(*rules, line);
    bout.seat(bot, bout.mover(), seed);
    return bout.ask();
  }

  // In this process, which spares the test games that a match begins with. The seats alternate.
  static int wins(const std::string& bot, const std::string& rival, const std::string& game,
                  int games) {
    const auto rules = rules_of(game);
    int won = 0;
    for (int seed = 0; seed < games; ++seed) {
      const int seat = seed % 2;
      Bout mine(*rules);
      Bout theirs(*rules);
      mine.seat(bot, seat, seed);
      theirs.seat(rival, 1 - seat, games + seed);
      while (!mine.is_over()) {
        const auto move = (mine.mover() == seat ? mine : theirs).ask();
        mine.play(move);
        theirs.play(move);
      }
      if (mine.position().scores()[seat] > 0) ++won;
    }
    return won;
  }

  const Words bots = {"search", "mcts", "heuristic"};
};
using SlowSearchingBots = SearchingBots;

TEST_F(SearchingBots, RefuseAGameThatGivesThemNoRules) {
  for (const auto& bot : bots) {
    EXPECT_THAT(verdict(bot), AllOf(is_verdict("incompatible", "no rules"),
                                    HasSubstr("turn-based games with open information")));
  }
}

TEST_F(SearchingBots, WinRatherThanBlockAndBlockRatherThanLose) {
  for (const auto& bot : bots) {
    EXPECT_EQ(move_of(bot, "connect4", {0, 6, 0, 6, 0, 6}), 0) << bot;
    EXPECT_EQ(move_of(bot, "connect4", {0, 6, 0, 6, 0}), 0) << bot;
    EXPECT_EQ(move_of(bot, "nim:coins=3,misere=false", {}), 3) << bot;
    // Four in the top row, far from the centre, and 217 other moves.
    EXPECT_EQ(move_of(bot, "tictactoe:rows=15,columns=15,line=5", {0, 100, 1, 140, 2, 200, 3}), 4)
        << bot;
  }
}

TEST_F(SearchingBots, HeuristicOtherwiseTakesTheCentre) {
  EXPECT_EQ(move_of("heuristic", "tictactoe", {0}), 4);
  EXPECT_EQ(move_of("heuristic", "connect4", {}), 3);
  EXPECT_EQ(move_of("heuristic", "tictactoe:rows=3,columns=5", {}), 7);
}

TEST_F(SearchingBots, HeuristicDoesNotPlayUnderItsRivalsWinningCell) {
  // The second seat has three in the second row, and column 3 is empty.
  EXPECT_NE(move_of("heuristic", "connect4", {0, 0, 1, 2, 6, 1, 6, 2}), 3);
}

TEST_F(SearchingBots, KeepToAnyBudget) {
  for (const char* game : {"connect4", "nim:coins=500,max_take=40"}) {
    const auto rules = rules_of(game);
    for (const auto& bot : bots) {
      for (const int budget : {1, 2, 7, 60, 1000}) {
        Bout bout(*rules);
        bout.seat(bot, 0, budget, budget);
        for (; !bout.is_over(); bout.play(bout.mover() == 0 ? bout.ask() : bout.legal().back())) {
          // Each playout leaves from the bot's position, and so does one look at each move.
          const auto work =
              bot == "mcts" ? bout.departures - rules->shape().move_count : bout.positions;
          ASSERT_LE(work, budget) << bot << " in " << game;
        }
      }
    }
  }
}

TEST_F(SearchingBots, ThinkMoreWithMoreBudgetAndLessInAVeryLongGame) {
  const auto positions = [](const std::string& bot, const std::string& game, std::int64_t budget,
                            int played = 0) {
    const auto rules = rules_of(game);
    Bout bout(*rules, std::vector<sim::Move>(played, 1));
    bout.seat(bot, 0, 0, budget);
    bout.ask();
    return bout.positions;
  };
  for (const char* bot : {"search", "mcts"}) {
    EXPECT_GT(positions(bot, "connect4", 20'000), 10 * positions(bot, "connect4", 1000)) << bot;
    EXPECT_LT(positions(bot, "nim:coins=100000", 10'000, 20'000),
              positions(bot, "nim:coins=100000", 10'000) / 5);
    EXPECT_LT(positions(bot, "nim:coins=5", INT64_MAX), 1000) << bot;
  }
}

TEST_F(SearchingBots, ExplainEachMoveInTheLogWithoutChangingIt) {
  for (const auto& [bot, words] : {std::pair{"search", "depth [0-9]+, .*, [0-9]+ positions"},
                                   {"mcts", "[0-9]+ playouts, win share [0-9]+%"},
                                   {"heuristic", "prefers, [0-9]+ positions"}}) {
    const auto line = Words{"match", bot} +
                      words_of("random --game connect4 --games 1 --seed 1 --work-budget 200");
    const auto log = arena(line + Words{"--log"}).out;
    EXPECT_THAT(log, testing::ContainsRegex(words));
    EXPECT_THAT(log, HasSubstr(json(line)["digest"].get<std::string>()));
  }
}

TEST_F(SearchingBots, MctsBeatsRandomAtConnect4) {
  EXPECT_EQ(wins("mcts", "random", "connect4", 4), 4);
}

TEST_F(SlowSearchingBots, MctsWinsAtLeast98Of100AgainstRandomAtConnect4) {
  EXPECT_GE(record("mcts random", "connect4", 100)["wins"], 98);
}

TEST_F(SearchingBots, MctsHoldsPerfectPlayToADrawAtTicTacToe) {
  EXPECT_EQ(wins("search", "mcts", "tictactoe", 6), 0);
}

TEST_F(SlowSearchingBots, MctsNeverLosesAtTicTacToe) {
  for (const std::string rival : {"search", "random"}) {
    EXPECT_EQ(record("mcts " + rival, "tictactoe", 200)["losses"], 0) << rival;
  }
}

TEST_F(SearchingBots, SearchBeatsHeuristicAndHeuristicBeatsRandom) {
  EXPECT_GE(wins("search", "heuristic", "connect4", 10), 7);
  EXPECT_GE(wins("heuristic", "random", "connect4", 100), 90);
}

TEST_F(SlowSearchingBots, PlayLargeGamesAndLargeBudgetsInLittleMemory) {
  for (const auto& bot : bots) {
    for (const char* game : {"tictactoe:rows=15,columns=15,line=5", "connect4:rows=20,columns=20",
                             "nim:coins=9000,max_take=10000"}) {
      EXPECT_EQ(record(bot + " random", game, 1, "--memory 64MiB")["forfeits"], 0);
    }
    EXPECT_EQ(record(bot + " random", "connect4:rows=12,columns=12", 4)["wins"], 4) << bot;
    EXPECT_EQ(record(bot + " random", "connect4", 1, "--work-budget 600000 --memory 64MiB")["wins"],
              1);
  }
}

}  // namespace
}  // namespace arena::test
