// Formats and rankings, as an organiser meets them.
#include "support/desk.hpp"

namespace arena::test {
namespace {

using testing::ContainsRegex;

// The bot that turns from rock to paper sooner beats the other: "a" beats "b", and so on. In the
// prisoner's dilemma, it turns to defecting.
class StagedContest : public Desk {
 protected:
  StagedContest() {
    compile("any.so", R"(
      #include <arena/bot.h>
      static const volatile char mark[] = "defects from round ?";
      static arena_move choose(void *self, arena_turn *turn) {
        return arena_moves_made(turn) >= mark[19] - 'a';
      }
      ARENA_BOT(.games = "*", .choose = choose))");
    for (const char letter : {'a', 'b', 'c', 'd', 'e'}) enter(std::string(1, letter), letter);
    configure("");
  }

  void enter(const std::string& name, char strength) const {
    auto bytes = contents_of(at("any.so"));
    bytes.at(bytes.find("from round ?") + 11) = strength;
    write("entries/" + name + ".so", bytes);
  }

  void configure(const std::string& more) const {
    write("arena.toml",
          "seed = 1\ngame = {name = 'rps', rounds = 10}\n"
          "bots.folder = 'entries'\n" +
              more);
  }

  std::string refusal_of_stages(const std::string& stages) const {
    configure(stages);
    return refusal("run");
  }
};

constexpr const char* swiss_then_knockout = R"(
[tournament]
games = 2
[[stage]]
format = "swiss"
swiss_rounds = 5
[[stage]]
format = "knockout"
best = 3
games = 4
)";

TEST_F(StagedContest, AKnockoutHasOneMatchForEachLoser) {
  const auto result = json("run --format knockout --games 2");
  EXPECT_EQ(result["games"], 4 * 2);
  EXPECT_EQ(result["standings"][0]["name"], "a");
  EXPECT_EQ(column(result["standings"], "rank"), Json({1, 2, 3, 3, 5}));
  const auto& bracket = result["stages"][0]["bracket"];
  EXPECT_EQ(bracket.size(), 3);
  EXPECT_EQ(bracket[2][0]["winner"], "a");
}

TEST_F(StagedContest, TheSeedDrawsTheFirstStagesSeeding) {
  std::set<std::string> top_seeds;
  for (int seed = 1; seed <= 6 && top_seeds.size() < 2; ++seed) {
    const auto result = json("run --format knockout --games 1 --seed " + std::to_string(seed));
    top_seeds.insert(result["stages"][0]["bracket"][0][0]["bots"][0]["name"].get<std::string>());
  }
  EXPECT_GT(top_seeds.size(), 1);
}

TEST_F(StagedContest, TheBestOfASwissGoOnToAKnockoutWhichPrintsItsBracket) {
  configure(swiss_then_knockout);
  const auto result = json("run");
  // Five rounds among five give each a bye, and each pair a match.
  EXPECT_EQ(column(result["stages"][0]["standings"], "points"), Json({5, 4, 3, 2, 1}));
  EXPECT_EQ(result["games"], 10 * 2 + 2 * 4);
  EXPECT_EQ(column(result["standings"], "name"), Json(words_of("a b c d e")));
  EXPECT_THAT(arena("run").out,
              AllOf(HasSubstr("Stage 1: Swiss, 5 rounds, 2 games a match\n"), HasSubstr(R"(
Stage 2: Knockout of the best 3, 4 games a match
Semi-finals  (1) a  bye
             (2) b  beat  (3) c  4 to -4
Final        (1) a  beat  (2) b  4 to -4
)")));
}

TEST_F(StagedContest, ASwissSaysHowManyRoundsItHas) {
  EXPECT_THAT(arena("run --format swiss --dry-run").out, HasSubstr("Swiss, 3 rounds"));
  EXPECT_THAT(arena("run --format swiss --swiss-rounds 9 --dry-run").out,
              HasSubstr("Swiss, 5 rounds"));
}

TEST_F(StagedContest, FlagsOverrideTheStages) {
  configure(swiss_then_knockout);
  EXPECT_EQ(json("run --games 1 --swiss-rounds 3")["games"], 3 * 2 + 2);
  EXPECT_EQ(json("run --format round-robin")["games"], 10 * 2);
}

TEST_F(StagedContest, TwoBotsThatAlwaysDrawEndAfterTenMoreGames) {
  enter("twins/one", 'c');
  enter("twins/other", 'c');
  EXPECT_THAT(arena("run --bots entries/twins --format knockout --games 4").out,
              AllOf(ContainsRegex(R"(Final  \(1\) .*after 10 tiebreak games, as the better seed)"),
                    HasSubstr("Games    14 ")));
}

TEST_F(StagedContest, AGauntletRanksTheEntrantsByTheirGamesAgainstTheHouse) {
  configure("bots.house = ['fixed:move=rock', 'fixed:move=paper']");
  const auto result = json("run --format gauntlet --games 2");
  EXPECT_EQ(result["games"], 5 * 2 * 2);
  // Each round of paper wins 1 from one house bot, and each other round loses 1 to the other.
  EXPECT_EQ(column(result["standings"], "score"), Json({20, 16, 12, 8, 4}));
  enter("late", 'f');
  EXPECT_EQ(json("run --format gauntlet --games 2")["games_played_now"], 2 * 2);
}

TEST_F(StagedContest, AGauntletWithoutHouseBotsIsRunAgainstAllThatPlayItsGame) {
  EXPECT_THAT(arena("run --game ipd:rounds=10 --format gauntlet --games 1").out,
              AllOf(ContainsRegex("Against .*random"), Not(HasSubstr("beat-last"))));
  copy_house_bot("random", "nim/ann.so");
  EXPECT_EQ(json("run --bots nim --game nim --format gauntlet")["rejected"], Json::array());
}

TEST_F(StagedContest, ABegunSwissOrKnockoutKeepsItsEntrants) {
  configure(swiss_then_knockout);
  const auto first = json("run");
  enter("late", 'a');
  enter("e", 'a');
  fs::remove(at("entries/b.so"));
  const auto again = arena("run --json");
  EXPECT_THAT(again.err, AllOf(HasSubstr("Too late: \"late\""), HasSubstr("were then: \"e\""),
                               HasSubstr("missing: \"b\"")));
  const auto result = Json::parse(again.out);
  EXPECT_EQ(result["digest"], first["digest"]);
  EXPECT_EQ(column(result["standings"], "name"), Json(words_of("a c d e")));
  EXPECT_EQ(column(result["standings"], "rank"), Json({1, 2, 3, 4}));
  for (const auto& command : words_of("standings verify")) {
    EXPECT_THAT(arena({command, result["results"]}).out,
                HasSubstr("left out of the standings: b\n"));
    EXPECT_EQ(json(Words{command, result["results"]})["withdrawn"], Json({"b"}));
  }
}

TEST_F(StagedContest, ABegunSwissShowsNoErrorThatHasBeenMended) {
  configure(swiss_then_knockout);
  write("entries/mended.so", "no library");
  write("entries/other.c", "#error first_slip\n");
  write("entries/removed.so", "no library");
  const auto first = json("run");
  enter("mended", 'a');
  write("entries/other.c", "#error second_slip\n");
  fs::remove(at("entries/removed.so"));
  const auto again = arena("run --json");
  EXPECT_THAT(again.err, HasSubstr("now passing the check, but too late: \"mended\""));
  const auto result = Json::parse(again.out);
  EXPECT_EQ(result["digest"], first["digest"]);
  EXPECT_EQ(column(result["rejected"], "name"), Json({"other"}));
  EXPECT_THAT(result["rejected"].dump(), HasSubstr("second_slip"));
}

TEST_F(StagedContest, OtherStagesOrFewerGamesGetAWarningAndLoseNothing) {
  const std::string final =
      "[[stage]]\nformat = 'round-robin'\n[[stage]]\nformat = 'knockout'\nbest = 2\n";
  configure(final);
  const auto digest = json("run")["digest"];
  enter("late", 'a');
  EXPECT_THAT(arena("run --games 2").err, HasSubstr("then knockout with 20 games a match"));
  EXPECT_THAT(arena("run --format round-robin").err, HasSubstr("last played otherwise"));
  EXPECT_THAT(arena("run").err, AllOf(HasSubstr("Too late"), Not(HasSubstr("otherwise"))));
  EXPECT_EQ(json("run")["digest"], digest);
  configure(final + "[[stage]]\nformat = 'gauntlet'");
  EXPECT_THAT(refusal("run"), HasSubstr("a gauntlet cannot be added"));
}

TEST_F(StagedContest, TheHouseBotsOfAGauntletPlayInNoOtherStage) {
  configure("[[stage]]\nformat = 'swiss'\n[[stage]]\nformat = 'gauntlet'\nbest = 2");
  const auto result = json("run --games 1");
  EXPECT_EQ(result["stages"][0]["standings"].size(), 5);
  EXPECT_EQ(result["standings"].size(), 5);
}

TEST_F(StagedContest, RanksAreComparedByWhatRankedThemInEachStage) {
  // Two cooperators earn the most, although a defector wins its games against them.
  enter("three/dove", 'z');
  enter("three/lamb", 'z');
  enter("three/hawk", 'j');
  configure("[[stage]]\nformat = 'round-robin'\n[[stage]]\nformat = 'round-robin'\nbest = 2");
  const auto standings =
      json("run --bots entries/three --game ipd:rounds=10,payoffs=1-9-0-0")["standings"];
  const auto& hawk = standings[2];
  EXPECT_EQ(hawk["name"], "hawk");
  EXPECT_EQ(hawk["wins"], 40);
  EXPECT_EQ(column(standings, "rating"), Json({10 * 9, 10 * 9, 9 * 9 + 1}));
  EXPECT_EQ(hawk["best_rank"], 3);
}

TEST_F(StagedContest, AGameOfOwnPayoffsIsNeverDecidedByWhoOutscoresWhom) {
  const auto reason = HasSubstr("the aim in ipd is a high score of one's own");
  EXPECT_THAT(refusal("run --game ipd --format swiss"), reason);
  EXPECT_THAT(refusal("run --game ipd --format knockout --dry-run"), reason);
  EXPECT_THAT(refusal("match entries/a.so entries/b.so --game ipd --until-sure"), reason);
  EXPECT_THAT(arena("match entries/a.so entries/b.so --game ipd").out,
              AllOf(HasSubstr("a scored"), Not(HasSubstr("Elo"))));
  EXPECT_EQ(arena("run --game ipd --dry-run").err, "");
  configure(swiss_then_knockout);
  EXPECT_THAT(refusal("run --game ipd"), reason);
  EXPECT_THAT(refusal("serve --game ipd --port 0"), reason);
  EXPECT_FALSE(fs::exists(at("results")));
}

TEST_F(StagedContest, AFinalCanBeAddedToAFinishedContest) {
  configure("[[stage]]\nformat = 'round-robin'\n");
  json("run");
  configure("[[stage]]\nformat = 'round-robin'\n[[stage]]\nformat = 'knockout'\nbest = 2");
  EXPECT_EQ(json("run")["games_played_now"], 20);
}

TEST_F(StagedContest, AMistakeInAStageGetsItsLine) {
  EXPECT_THAT(refusal_of_stages("[stage]\nformat = 'swiss'"), HasSubstr("double brackets"));
  EXPECT_THAT(refusal_of_stages("[[stage]]\ngames = 2"), HasSubstr(":4: this [[stage]] has no"));
  EXPECT_THAT(refusal_of_stages("[[stage]]\nformat = 'swis'"), HasSubstr("mean \"swiss\"?"));
  EXPECT_THAT(refusal_of_stages("[[stage]]\nformat = 'swiss'\nbest = 8"),
              HasSubstr(":6: everybody plays the first stage"));
  EXPECT_THAT(refusal_of_stages("[[stage]]\nformat = 'knockout'\nswiss_rounds = 3"),
              HasSubstr(":6: this stage is not a Swiss"));
  EXPECT_THAT(refusal_of_stages("[tournament]\nbest = 8"), HasSubstr("under a [[stage]]"));
  EXPECT_THAT(refusal_of_stages("tournament.format = 'swiss'\n[[stage]]\nformat = 'swiss'"),
              HasSubstr(":4: each [[stage]] has its own format"));
  std::string many;
  for (int stage = 0; stage < 17; ++stage) many += "[[stage]]\nformat = 'swiss'\n";
  EXPECT_THAT(refusal_of_stages(many), HasSubstr("at most 16 stages"));
  configure("");
  EXPECT_THAT(refusal("run --swiss-rounds 3"), HasSubstr("Add --format swiss"));
}

using SlowStagedContest = StagedContest;

TEST_F(SlowStagedContest, NothingIsInfiniteWhenOneBotWinsEverythingOrAllGamesAreDrawn) {
  for (const auto& name : words_of("x y z")) enter("level/" + name, 'c');
  for (const auto& folder : words_of("entries/level entries")) {
    for (const auto& format : words_of("round-robin knockout swiss")) {
      const auto line = "run --games 2 --bots " + folder + " --format " + format;
      EXPECT_THAT(arena(words_of(line)).out, Not(ContainsRegex("[^a-z](inf|nan)|[0-9]{7}.* to ")));
      for (const auto& row : json(line)["standings"]) {
        // A mean score that never varies has no doubt about it.
        EXPECT_EQ(row["rating_low"].get<double>() < row["rating_high"].get<double>(),
                  format != "round-robin");
      }
    }
  }
}

class Evidence : public Desk {
 protected:
  Evidence() {
    bot("entries/left.so", "return FIRST;");
    bot("entries/right.so", "return arena_legal_move(turn, arena_legal_count(turn) - 1);");
  }
};

TEST_F(Evidence, RepeatsAreNamedAndNarrowNoInterval) {
  const std::string line = "run --bots entries --game connect4 --seed 1 --games ";
  const auto width = [&](const std::string& more) {
    const auto row = json(line + more)["standings"][0];
    return row["rating_high"].get<double>() - row["rating_low"].get<double>();
  };
  EXPECT_NEAR(width("2"), width("200"), 0.01);
  EXPECT_LT(width("200 --set opening=4"), width("200") / 5);
  EXPECT_THAT(arena(words_of(line + "200")).out,
              AllOf(HasSubstr("Repeats are not new evidence"), HasSubstr("--set opening=2")));
  EXPECT_EQ(json(line + "200 --set opening=4")["repeating_pairs"], 0);
}

TEST_F(Evidence, SeatsAreBalancedAndTheFirstSeatsAdvantageIsShown) {
  // Each fills a column of its own, so whoever starts wins.
  const auto result = json("run --bots entries --game connect4");
  EXPECT_EQ(column(result["standings"], "wins"), Json({10, 10}));
  EXPECT_EQ(result["first_seat"]["value"], 1);
  // In random tic-tac-toe the first seat wins 737 of 1,260 games, and 160 are drawn.
  const auto seat =
      json("match random random --game tictactoe --games 3000 --seed 1")["first_seat"];
  EXPECT_LT(seat["low"], (737 + 80) / 1260.0);
  EXPECT_GT(seat["high"], (737 + 80) / 1260.0);
  EXPECT_LT(seat["high"].get<double>() - seat["low"].get<double>(), 0.04);
}

TEST_F(Evidence, UntilSureStopsAtADecisionWhichNoPaceChanges) {
  const std::string line =
      "match weighted:weights=1-2-1 fixed --game rps:rounds=1 --seed 1 --until-sure";
  const auto result = json(line);
  EXPECT_EQ(result["conclusion"], "stronger");
  EXPECT_EQ(result["stronger"], "weighted:weights=1-2-1");
  EXPECT_LT(result["games"], 1000);
  EXPECT_EQ(json(line + " --lanes 3 --jobs 3"), result);
  EXPECT_EQ(json("match weighted:weights=1-2-1 fixed --game rps:rounds=1 --seed 1 --games " +
                 result["games"].dump())["digest"],
            result["digest"]);
}

using SlowEvidence = Evidence;

TEST_F(SlowEvidence, UntilSureSaysWhenBotsAreLevelOrItCannotTell) {
  const std::string line = "match random random --game nim --seed 1 --until-sure ";
  const auto level = json(line);
  EXPECT_EQ(level["conclusion"], "level");
  EXPECT_LT(json(line + "--margin 100")["games"], level["games"]);
  EXPECT_EQ(json(line + "--games 30")["conclusion"], "undecided");
  EXPECT_THAT(arena("match entries/left.so entries/right.so --game connect4 --until-sure").out,
              AllOf(HasSubstr("20 games"), HasSubstr("Not sure"), HasSubstr("--set opening=2")));
  EXPECT_THAT(refusal("match random random --game nim --margin 10"), HasSubstr("--until-sure"));
}

}  // namespace
}  // namespace arena::test
