#include "support/desk.hpp"

namespace arena::test {
namespace {

class HouseBots : public Desk {
 protected:
  // The first bot's side of one game.
  Json against(const std::string& bots, const std::string& game = "rps") const {
    return json("match " + bots + " --games 1 --seed 1 --game " + game)["bots"][0];
  }
};

using SlowHouseBots = HouseBots;

TEST_F(SlowHouseBots, PassTheCheckInEachGameThatTheyPlay) {
  const auto listing = json("list");
  int checked = 0;
  for (const std::string game : column(listing["games"], "name")) {
    // The default weights are for three moves, and a search needs the rules.
    Words unfit = game == "rps" ? Words() : Words{"weighted"};
    if (game == "rps" || game == "ipd" || game == "poker" || game == "harvest")
      unfit = unfit + words_of("heuristic mcts search");
    if (game == "harvest") unfit = unfit + words_of("fixed pattern");  // they give no orders
    Words bots;
    for (const auto& bot : listing["bots"]) {
      if (bot["games"] != game && bot["games"] != "*") continue;
      if (std::ranges::count(unfit, bot["name"].get<std::string>()) == 0)
        bots.push_back(bot["name"]);
    }
    const auto verdicts = json(Words{"check", "--game", game} + bots);
    for (const auto& bot : verdicts["bots"]) {
      EXPECT_EQ(bot["verdict"], "ok") << bot;
      ++checked;
    }
  }
  EXPECT_GE(checked, 40);
}

TEST_F(HouseBots, OneThatCannotPlayTheGameIsRefusedBeforeAMatch) {
  EXPECT_EQ(json("match search random --game rps", 1)["bots"][0]["verdict"], "incompatible");
}

TEST_F(HouseBots, FixedAndPatternPlayWhatTheyAreTold) {
  EXPECT_EQ(column(against("fixed:move=Scissors random")["moves"], "count"), Json({0, 0, 1000}));
  EXPECT_EQ(column(against("pattern:moves=paper-paper-0 random")["moves"], "count"),
            Json({333, 667, 0}));
  EXPECT_EQ(against("pattern:moves=paper-scissors-rock pattern")["score"], 1000);
  // Each fills its own column, so whoever starts wins.
  EXPECT_EQ(json("match fixed:move=3 fixed:move=4 --game connect4")["first_seat"]["value"], 1);
}

TEST_F(HouseBots, RandomAndWeightedKeepToTheirOdds) {
  const auto bots =
      json("match weighted:weights=5-3-2 random --game rps --games 30 --seed 1")["bots"];
  const auto share = [&](int bot, int move) {
    return bots[bot]["moves"][move]["count"].get<double>() / 30000;
  };
  for (const int move : {0, 1, 2}) {
    EXPECT_NEAR(share(0, move), (std::array{0.5, 0.3, 0.2})[move], 0.012);
    EXPECT_NEAR(share(1, move), 1.0 / 3, 0.012);
  }
}

TEST_F(HouseBots, WeightedRefusesWeightsThatDoNotFitTheGame) {
  EXPECT_THAT(refusal("match weighted:weights=5-3 random --game rps"),
              HasSubstr("needs 3 numbers"));
  EXPECT_THAT(refusal("match weighted:weights=0-0 random --game ipd"), HasSubstr("above 0"));
}

TEST_F(HouseBots, BeatLastWinsEveryRoundThatRepeatsTheLastMove) {
  EXPECT_GE(against("beat-last fixed:move=lizard", "rps:gestures=5")["rounds"]["won"], 999);
  // Against a descending cycle, what beats the last move loses to the next.
  EXPECT_GE(against("beat-last pattern:moves=2-1-0")["rounds"]["lost"], 999);
}

TEST_F(HouseBots, FrequencyBeatsTheCommonestMove) {
  EXPECT_GE(against("frequency pattern:moves=paper-paper-rock")["moves"][2]["count"], 999);
}

TEST_F(HouseBots, MarkovLearnsACycleAfterOneTimeRound) {
  EXPECT_GE(against("markov pattern:moves=rock-scissors-paper")["rounds"]["won"], 1000 - 4);
  EXPECT_GE(against("markov pattern:moves=6-0-3-1-5", "rps:gestures=7")["rounds"]["won"], 1000 - 6);
}

}  // namespace
}  // namespace arena::test
