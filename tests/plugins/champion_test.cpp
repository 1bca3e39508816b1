#include "../../plugins/bots/champion/guard.hpp"
#include "sparring/roster.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

class Champion : public Desk {
 protected:
  static std::string partner(std::string_view name) {
    return (build_dir / "sparring/sparring.so").string() + ":as=" + std::string(name);
  }

  Json match(const std::string& first, const std::string& second, const std::string& flags) const {
    return json(Words{"match", first, second} + words_of("--game rps --seed 1 " + flags));
  }

  // The champion's mean score in a game. Luck moves one of 1,000 rounds by about 26.
  double against(const std::string& opponent, int games = 1, const std::string& flags = "") const {
    const auto played =
        match("champion", opponent, "--trusted --games " + std::to_string(games) + " " + flags);
    return played["bots"][0]["score"].get<double>() / games;
  }
};

using SlowChampion = Champion;

TEST_F(Champion, WinsNearlyEveryRoundOfAShortPattern) {
  for (const char* moves : {"1", "0-1-2", "0-0-1-2-1-0-2-2-0-1-1"}) {
    EXPECT_GE(against(std::string("pattern:moves=") + moves), 950) << moves;
  }
}

TEST_F(Champion, WinsNearlyEveryRoundWhenItsOwnMovesDecideTheOpponents) {
  EXPECT_GE(against("beat-last"), 980);
  EXPECT_GE(against(partner("beat-commonest")), 950);
}

TEST_F(Champion, PlaysTheBestReplyToABiasAndNotWhatBeatsTheCommonestMove) {
  // Paper beats the commonest move and earns 0.5 - 0.45. Rock earns 0.45 - 0.05.
  EXPECT_GE(against("weighted:weights=50-5-45", 2), 400 - 70);
}

TEST_F(Champion, KeepsACountersCountsApartToSpareItselfTheTosses) {
  // The best reply in each round wins 0, 1 and 1/2 in turn, or 500. Keeping them apart wins 2 in 3.
  EXPECT_GE(against("frequency", 2), 600);
}

TEST_F(Champion, BeatsSimpleOpponentsWithMoreGestures) {
  for (const std::string gestures : {"5", "7", "1001"}) {
    for (const char* opponent :
         {"fixed:move=3", "pattern", "pattern:moves=4-4-0-2-4-1", "beat-last"}) {
      EXPECT_GE(against(opponent, 1, "--set gestures=" + gestures), 930) << gestures << opponent;
    }
  }
}

TEST_F(Champion, LogsItsPredictionAndPlaysTheSameMoves) {
  const std::string game =
      "match champion fixed:move=paper --game rps --set rounds=40 --games 1 --seed 1";
  const auto logged = arena(words_of(game + " --log"));
  EXPECT_THAT(logged.out + logged.err,
              testing::ContainsRegex("predicts paper, confidence 9[0-9]%"));
  const std::string flags = "--set rounds=100 --games 1";
  EXPECT_EQ(match("champion", "random", flags + " --log")["digest"],
            match("champion", "random", flags)["digest"]);
}

// The guard is always advised to play rock, against moves that `opponent` picks when it has seen a
// copy of the guard play a few times. Gives the guard's score in 1,000 rounds.
int guarded_score(const std::function<int(int round, bool expects_rock)>& opponent) {
  arena_random stream = {{1, 2, 3, 4}};
  arena::Random random(&stream);
  champion::Guard guard(3);
  const champion::Advice rock = {.move = 0, .edge = 1};
  int score = 0;
  for (int round = 0; round < 1000; ++round) {
    champion::Guard copy = guard;
    bool expects_rock = true;
    for (int trial = 0; trial < 20; ++trial) expects_rock &= copy.choose(rock, random) == 0;
    const int theirs = opponent(round, expects_rock);
    score += (guard.choose(rock, random) - theirs + 4) % 3 - 1;
    guard.observe(theirs);
  }
  return score;
}

TEST(ChampionGuard, LosesNoMoreThanLuckWhenTheAdviceIsAlwaysWrong) {
  EXPECT_GE(guarded_score([](int, bool) { return 1; }), -3 * 26);
}

TEST(ChampionGuard, CannotBeBledByAnOpponentThatMakesIgnoredAdviceLookGood) {
  // Every other round would be lost to a guard that looked only at the advice's form.
  EXPECT_GE(guarded_score([](int, bool expects_rock) { return expects_rock ? 1 : 2; }), -200);
}

TEST(ChampionGuard, TakesTheAdviceAgainOnceItWins) {
  // A hundred rounds are allowed for making sure, and two standard deviations for luck.
  EXPECT_GE(guarded_score([](int round, bool) { return round < 500 ? 1 : 2; }), 500 - 100 - 2 * 20);
}

TEST_F(Champion, HasSparringPartnersThatRefuseWhatTheyCannotPlay) {
  EXPECT_THAT(refusal({"match", partner("nobody"), "random", "--game", "rps"}),
              HasSubstr("roster.hpp"));
  EXPECT_THAT(refusal({"match", partner("rock"), "random", "--game", "rps:gestures=5"}),
              HasSubstr("three gestures"));
}

TEST_F(SlowChampion, PassesTheCheckWithAnyNumberOfGestures) {
  for (const std::string gestures : {"3", "5", "7", "1001"}) {
    const auto checked = json("check champion --game rps --set gestures=" + gestures);
    EXPECT_EQ(checked["bots"][0]["verdict"], "ok") << checked;
  }
}

TEST_F(SlowChampion, TakesMostOfWhatANoisyRuleGivesAway) {
  // With the rule known, the best replies earn these.
  const std::array<std::pair<const char*, double>, 5> most = {{{"mostly-scissors", 600 - 200},
                                                               {"seldom-repeat", 440 - 120},
                                                               {"foxtrot", 500},
                                                               {"copy-drift", 500},
                                                               {"add-react", 800}}};
  for (const auto& [name, score] : most) EXPECT_GE(against(partner(name), 8), 0.75 * score) << name;
}

TEST_F(SlowChampion, LosesToNoSparringPartnerByMoreThanLuck) {
  for (const sparring::Half& half : sparring::halves) {
    // Three standard errors of the mean of 6 games.
    for (const auto name : half.players) EXPECT_GE(against(partner(name), 6), -32) << name;
  }
}

TEST_F(SlowChampion, KeepsWinningThroughAMillionRounds) {
  // It starts to learn twice: the generalist takes over from the expert on the way.
  EXPECT_GE(against("pattern:moves=0-0-1-2-1", 1, "--set rounds=1000000"), 1'000'000 - 100);
}

}  // namespace
}  // namespace arena::test
