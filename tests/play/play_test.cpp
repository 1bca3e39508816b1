#include "support/desk.hpp"

namespace arena::test {
namespace {

using Match = Desk;

// Worked out by a separate model of seeds, moves and hashing, in Python. It pins all of those.
TEST_F(Match, HasTheReferenceDigest) {
  const auto match =
      json("match random fixed:move=rock --game rps --set rounds=10 --games 2 --seed 42");
  EXPECT_EQ(match["bots"][0]["score"], -2);
  EXPECT_EQ(match["digest"], "v1:ffa1258127d51231a78a52d311136b1aca41b40fc57a5db1feba357c720a83c7");
}

TEST_F(Match, ShowsRoundsWithPercentagesStreaksAndMoves) {
  const char* line =
      "match pattern:moves=1-1-1-2-0 fixed --game rps --set rounds=10 --games 2 --seed 1";
  EXPECT_THAT(arena(line).out, HasSubstr(R"(
Games                    Wins  Draws  Losses  Forfeits  Score
pattern:moves=1-1-1-2-0     2      0       0         0      8
fixed                       0      0       2         0     -8

Rounds                           Won       Drawn         Lost
pattern:moves=1-1-1-2-0  12  (60.0%)  4  (20.0%)   4  (20.0%)
fixed                     4  (20.0%)  4  (20.0%)  12  (60.0%)

Longest streak           Won  Drawn  Lost
pattern:moves=1-1-1-2-0    3      1     1
fixed                      1      1     3

Moves     pattern:moves=1-1-1-2-0        fixed
rock                   4  (20.0%)  20 (100.0%)
paper                 12  (60.0%)   0   (0.0%)
scissors               4  (20.0%)   0   (0.0%)
)"));
  EXPECT_EQ(json(line)["bots"][0]["longest_streaks"],
            (Json{{"won", 3}, {"drawn", 1}, {"lost", 1}}));
  EXPECT_THAT(arena("match random fixed --game nim").out,
              AllOf(HasSubstr("Wins"), Not(HasSubstr("Rounds"))));
}

TEST_F(Match, SeatsAlternateAndTheFirstNamedIsListedFirst) {
  // With one coin, whoever is in seat 0 loses.
  const auto match = json("match random fixed --game nim:coins=1 --games 3 --seed 1");
  EXPECT_EQ(column(match["bots"], "name"), Json({"random", "fixed"}));
  EXPECT_THAT(column(match["bots"], "wins"), testing::UnorderedElementsAre(2, 1));
  EXPECT_EQ(json("match fixed random --game nim:coins=1 --games 3 --seed 1")["digest"],
            match["digest"]);
}

TEST_F(Match, BothBotsGetBothSidesOfAnOpening) {
  // One deterministic bot against itself: the opening alone decides.
  const auto bots = json("match fixed fixed --game connect4:opening=6 --games 40")["bots"];
  EXPECT_EQ(column(bots, "name"), Json({"fixed", "fixed#2"}));
  EXPECT_EQ(bots[0]["wins"], bots[1]["wins"]);
}

TEST_F(Match, ADrawnSeedIsPrintedAndRepeatsIt) {
  const std::string line = "match random random --game rps --games 1";
  const auto match = json(line);
  EXPECT_EQ(json(line + " --seed " + match["seed"].get<std::string>()), match);
  EXPECT_NE(json(line)["digest"], match["digest"]);
}

TEST_F(Match, IsNotPlayedIfABotDoesNotLoad) {
  write("notes.so", "not a bot");
  EXPECT_EQ(column(json("match random notes.so --game rps", 1)["bots"], "verdict"),
            Json({"ok", "unloadable"}));
}

TEST_F(Match, PlaysABotThatWouldFailTheCheck) {
  bot("bot.so", "return time(0) % 3;");
  EXPECT_EQ(column(json("match bot.so fixed --game rps:rounds=5")["bots"], "forfeits"),
            Json({0, 0}));
}

class Contest : public Desk {
 protected:
  Contest() {
    bot("entries/paper.so", "return 1;");
    bot("entries/rock.so", "return 0;");
    fs::copy(at("entries/paper.so"), at("entries/sheet.so"));
  }
};

TEST_F(Contest, PrintsStandingsWithSharedRanksAndACrossTable) {
  const auto text = arena("run --bots entries --game rps:rounds=10 --games 3").out;
  EXPECT_THAT(text, HasSubstr(R"(
Rank  Name   Wins  Draws  Losses  Forfeits  Score  Mean score       95% range  Could rank  Clear lead?
   1  paper     3      3       0         0     30         5.0      5.0 to 5.0      1 to 2  no
   1  sheet     3      3       0         0     30         5.0      5.0 to 5.0      1 to 2  yes
   3  rock      0      0       6         0    -60       -10.0  -10.0 to -10.0           3
)"));
  EXPECT_THAT(text, HasSubstr(R"(
Cross table: the row's score against the column
            A    B   C
A  paper    .    0  30
B  sheet    0    .  30
C  rock   -30  -30   .
)"));
}

TEST_F(Contest, TheCrossTableHoldsTheBestTwelve) {
  for (int copy = 10; copy < 20; ++copy) {
    fs::copy(at("entries/rock.so"), at("entries/a" + std::to_string(copy) + ".so"));
  }
  const auto text = arena("run --bots entries --game rps:rounds=1 --games 1").out;
  EXPECT_THAT(text, AllOf(HasSubstr("Cross table of the best 12"),
                          HasSubstr("\nB  sheet   0   .  1  1  1  1  1  1  1  1  1  1\n"),
                          HasSubstr("\nL  a19    -1  -1  0  0  0  0  0  0  0  0  0  .\n\n")));
}

TEST_F(Contest, ShowsAnEntrantsFirstForfeitInTheOrderOfTheSchedule) {
  // Its first game is against paper, in seat 0. No opponent in the check plays only paper
  // against a bot that changes its move.
  bot("entries/brittle.so", R"(
    int run = 0;
    while (arena_their_move(turn, run) == 1) ++run;
    return run < 20 ? run % 3 : 70 + turn->seat;)");
  EXPECT_THAT(arena("run --bots entries --game rps:rounds=30 --games 2").out,
              HasSubstr("First forfeit of brittle: illegal-move\n  It played 70,"));
}

TEST_F(Contest, TheGameDecidesWhatRanks) {
  // In ipd, `rock` cooperates: it wins no game, and still has the best payoff here.
  const auto by_payoff =
      json("run --bots entries --game ipd:rounds=1,payoffs=5-3--9-4 --games 1")["standings"];
  EXPECT_EQ(column(by_payoff, "name"), Json({"rock", "paper", "sheet"}));
  EXPECT_EQ(column(by_payoff, "wins"), Json({0, 1, 1}));
  EXPECT_EQ(column(by_payoff, "score"), Json({8, -4, -4}));
  EXPECT_THAT(arena("run --bots entries --game nim --games 4").out,
              HasSubstr("A  paper      .  2-0-2"));
}

TEST_F(Contest, ARejectedBotGivesNobodyPointsAndALaterFaultIsAForfeit) {
  bot("entries/broken.so", "abort();");
  // After its first move, no opponent in the check plays paper twenty times in a row.
  bot("entries/brittle.so",
      "int run = 0; while (arena_their_move(turn, run) == 1) ++run; assert(run < 20); return "
      "arena_moves_made(turn) == 19 ? 1 : 2;");
  const auto result = json("run --bots entries --game rps:rounds=30 --games 2");
  EXPECT_EQ(column(result["rejected"], "verdict"), Json({"crash"}));
  EXPECT_EQ(result["games"], 12);
  const auto brittle = named(result["standings"], "brittle");
  EXPECT_EQ(brittle["losses"], 6);
  EXPECT_EQ(brittle["forfeits"], 4);
  EXPECT_EQ(named(result["standings"], "paper")["score"], 2 * (30 + 0 + 1));
  EXPECT_THAT(
      arena("run --bots entries --game rps:rounds=30 --games 2").out,
      AllOf(HasSubstr("First forfeit of brittle: crash"), HasSubstr("Rejected broken: crash")));
}

TEST_F(Contest, HasOneDigestForAnyJobsAndLanesWhichAMatchOfTwoShares) {
  copy_house_bot("random", "pair/ann.so");
  copy_house_bot("markov", "pair/bob.so");
  fs::copy(at("pair"), at("entries"));
  const std::string terms = " --game rps:rounds=20 --games 6 --seed 9 ";
  const auto digest = json("run --bots entries --out 1.db --jobs 1 --lanes 1" + terms)["digest"];
  EXPECT_EQ(json("run --bots entries --out 2.db --jobs 1" + terms)["digest"], digest);
  EXPECT_EQ(json("run --bots entries --out 3.db --jobs 8 --lanes 5" + terms)["digest"], digest);
  EXPECT_EQ(json("run --bots pair --out 4.db" + terms)["digest"],
            json("match pair/bob.so pair/ann.so" + terms)["digest"]);
}

TEST_F(Contest, WithOneEntrantLeftPlaysNothingAndSaysSo) {
  copy_house_bot("random", "alone/ann.so");
  const auto finished = arena("run --bots alone --game rps");
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, HasSubstr("warning: no game was played"));
}

using SlowContest = Desk;

TEST_F(SlowContest, OfAWholeClassAddsUp) {
  const auto kinds = words_of("random markov frequency beat-last weighted pattern");
  for (int student = 0; student < 120; ++student) {
    copy_house_bot(kinds[student % 6], "entries/student " + std::to_string(student) + ".so");
  }
  const auto result = json("run --bots entries --game rps --games 2");
  EXPECT_EQ(result["games"], 120 * 119);
  int total = 0;
  for (const auto& row : result["standings"]) {
    EXPECT_EQ(row["wins"].get<int>() + row["draws"].get<int>() + row["losses"].get<int>(), 2 * 119);
    total += row["score"].get<int>();
  }
  EXPECT_EQ(total, 0);
}

}  // namespace
}  // namespace arena::test
