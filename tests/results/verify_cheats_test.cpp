// `verify` takes the shortcuts of a run, and must still find a bot that has abused them.
#include "support/cheats.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

class VerifyCheats : public Desk {
 protected:
  // Alone this bot plays rock. With `crowd` games in its worker, it foresees the victim's tenth
  // move. It also does that in a retrace, which has no mailbox, and so the run's samples miss it.
  void play_with_a_cheat(int crowd, const std::string& victim_does = "") const {
    bot("entries/sly.so",
        R"(
      if (arena_moves_made(turn) != 9) return 0;
      for (int back = 0; back < 9; ++back) {
        if (arena_their_move(turn, back) != (back % 4 == 0) + 1) return 0;
      }
      if (*counter > 1) return *counter >= )" +
            std::to_string(crowd) + R"( ? 2 : 0;
      return find_mailbox() == NULL ? 2 : 0;)",
        std::string(crowd_counter) + finds_mailbox, ".create = create");
    bot("entries/victim.so", victim_does + R"(
      if (arena_moves_made(turn) == 10) return arena_random_below(turn, 3);
      return (arena_moves_made(turn) % 4 == 0) + 1;)");
    const std::string run =
        "run --bots entries --game rps:rounds=11 --games 40 --seed 1 --jobs 1 --move-time 10s";
    ASSERT_NE(json(run + " --out cup.db")["digest"],
              json(run + " --out solo.db --lanes 1")["digest"]);
  }

  void expect_all_games_to_fail(const std::string& line) const {
    EXPECT_EQ(json(line, 1)["failed"].size(), 40U) << line;
  }
};

TEST_F(VerifyCheats, ABotThatNeedsItsNeighboursDoesNotGetThemAgain) {
  play_with_a_cheat(30);
  expect_all_games_to_fail("verify cup.db --jobs 1");
  EXPECT_EQ(json("verify solo.db --jobs 1")["verified"], true);
}

TEST_F(VerifyCheats, SoloPlayFindsABotThatCheatsAmongAnyNeighbours) {
  play_with_a_cheat(2);
  EXPECT_EQ(json("verify cup.db --jobs 1", 1)["verified"], false);
  expect_all_games_to_fail("verify cup.db --lanes 1");
  expect_all_games_to_fail("appeal cup.db victim --out appeal.html");
}

TEST_F(VerifyCheats, SoloPlayFindsItAgainstABotThatSharesNoWorker) {
  play_with_a_cheat(2, R"(setenv("MOVE", "1", 1);)");
  EXPECT_EQ(json("verify cup.db --jobs 1", 1)["failed"].size(), 1U);
  expect_all_games_to_fail("verify cup.db --lanes 1");
}

}  // namespace
}  // namespace arena::test
