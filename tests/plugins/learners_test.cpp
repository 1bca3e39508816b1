#include <random>
#include <regex>

#include "support/desk.hpp"

namespace arena::test {
namespace {

// Each of these can tell apart the places in any pattern of up to 8 moves, or nearly.
const Words pattern_learners = {"markov:order=7", "decision-tree", "q-learner", "neural"};
const Words learners_at_their_extremes = {"markov:order=16",
                                          "decision-tree:window=1",
                                          "decision-tree:window=10",
                                          "reinforce",
                                          "q-learner",
                                          "neural"};

class Learners : public Desk {
 protected:
  Json trusted_match(const std::string& bots, const std::string& game, int games = 1) const {
    return json("match " + bots + " --trusted --jobs 1 --seed 1 --game " + game + " --games " +
                std::to_string(games));
  }

  // The first bot's, in a game.
  double mean_score(const std::string& bots, const std::string& game = "rps", int games = 4) const {
    return trusted_match(bots, game, games)["bots"][0]["score"].get<double>() / games;
  }

  // A pattern is a digit for each move. Of those that repeat as the same cycle, such as 01, 10 and
  // 0101, this gives only the first.
  static Words every_cycle(std::size_t longest) {
    Words patterns = {"0", "1", "2"};
    for (std::size_t next = 0; patterns[next].size() < longest; ++next) {
      for (const char move : {'0', '1', '2'}) patterns.push_back(patterns[next] + move);
    }
    std::erase_if(patterns, [](const std::string& pattern) {
      for (std::size_t start = 1; start < pattern.size(); ++start) {
        if (pattern.substr(start) + pattern.substr(0, start) <= pattern) return true;
      }
      return false;
    });
    return patterns;
  }

  // Of 3 to 8 moves. Half of them keep to two gestures, which makes their places look alike.
  static Words some_patterns(int count, unsigned gestures) {
    std::mt19937 random(gestures);
    Words patterns(count);
    for (int index = 0; index < count; ++index) {
      const std::array pair = {random() % gestures, random() % gestures};
      for (int place = 0; place < 3 + index / 2 % 6; ++place) {
        patterns[index] +=
            std::to_string(index % 2 == 0 ? random() % gestures : pair[random() % 2]);
      }
    }
    return patterns;
  }

  void expect_to_beat(const Words& bots, const Words& patterns, int gestures = 3) const {
    const std::string game = "rps:gestures=" + std::to_string(gestures);
    for (const auto& pattern : patterns) {
      std::string against = " pattern:moves=";
      for (const char move : pattern) against += {move, '-'};
      against.pop_back();
      for (const auto& learner : bots) {
        EXPECT_GE(mean_score(learner + against, game, 1), 800) << learner << against;
      }
    }
  }

  // What the first bot printed, a move at a time.
  Words printed(const std::string& bots, const std::string& game) const {
    const auto logged = json("match " + bots + " --log --games 1 --seed 1 --game " + game);
    EXPECT_EQ(logged["digest"], trusted_match(bots, game)["digest"]) << "the log changed a move";
    Words lines;
    for (const auto& entry : logged["log"]) {
      if (entry["name"] == logged["bots"][0]["name"]) lines.push_back(entry["printed"]);
    }
    return lines;
  }
};

TEST_F(Learners, BeatEveryPatternOfUpToThreeMovesAndLongerOnesWhosePlacesLookAlike) {
  const auto hard = words_of("000001 2220220 00000002 10101000 02000220");
  expect_to_beat(pattern_learners, every_cycle(3) + hard);
}

TEST_F(Learners, BeatPatternsWithMoreGestures) {
  expect_to_beat(pattern_learners, words_of("63506265 4554545"), 7);
  for (const auto& learner : pattern_learners) {
    EXPECT_GE(mean_score(learner + " pattern:moves=1000-7-7-500-0", "rps:gestures=1001", 1), 800)
        << learner;
  }
}

TEST_F(Learners, BeatAnOpponentBeforeAndAfterItChangesItsPattern) {
  // Paper wins two rounds in three at first, and then loses as many.
  bot("changer.so",
      "const int made = arena_moves_made(turn); return (made < 500 ? \"001\" : \"022\")[made % 3] "
      "- '0';");
  for (const auto& learner : pattern_learners) {
    EXPECT_GE(mean_score(learner + " changer.so"), 900) << learner;
  }
}

TEST_F(Learners, ThatSeeTheirOwnMovesLeadBeatLastByTheNose) {
  for (const auto& learner : words_of("decision-tree q-learner neural")) {
    EXPECT_GE(mean_score(learner + " beat-last"), 900) << learner;
    EXPECT_GE(mean_score(learner + " beat-last", "rps:gestures=5"), 900) << learner;
  }
}

TEST_F(Learners, AnswerAMixtureWithWhatEarnsMostRatherThanWhatBeatsTheCommonest) {
  // Paper beats rock, the commonest, but earns 0.4 - 0.6. Rock beats the other two, and earns 0.6.
  for (const auto& learner : words_of("reinforce decision-tree neural")) {
    EXPECT_GE(mean_score(learner + " weighted:weights=4-0-3-0-3", "rps:gestures=5"), 450)
        << learner;
  }
}

TEST_F(Learners, MarkovNeedsAnOrderAsLongAsTheRunThatItMustCount) {
  // After five rocks comes scissors. A lower order expects rock, and loses one round in six.
  const std::string against = " pattern:moves=0-0-0-0-0-2";
  EXPECT_NEAR(mean_score("markov" + against), 667, 15);
  EXPECT_LE(mean_score("markov:order=4" + against), 667);
  EXPECT_GE(mean_score("markov:order=5" + against), 980);
}

TEST_F(Learners, DecisionTreeSeesAsFarBackAsItsWindow) {
  // Only the move four rounds back says what follows 0-1-2. Without it, half of those are drawn.
  const std::string against = " pattern:moves=0-0-1-2-1-0-1-2";
  EXPECT_THAT(mean_score("decision-tree:window=3" + against),
              AllOf(testing::Gt(800), testing::Lt(880)));
  EXPECT_GE(mean_score("decision-tree:window=5" + against), 940);
  EXPECT_GE(mean_score("decision-tree:window=10" + against), 940);
}

TEST_F(Learners, ReinforceEarnsMostOfWhatABiasOffers) {
  // The best answers earn 300, 400, 100 and 1,000.
  EXPECT_GE(mean_score("reinforce weighted:weights=5-3-2", "rps", 20), 260);
  EXPECT_GE(mean_score("reinforce weighted:weights=2-2-6", "rps", 20), 360);
  EXPECT_GE(mean_score("reinforce weighted:weights=4-3-3", "rps", 20), 55);
  EXPECT_GE(mean_score("reinforce fixed"), 970);
  EXPECT_GE(mean_score("reinforce fixed:move=77", "rps:gestures=1001", 1), 970);
}

TEST_F(Learners, ReinforceFollowsABiasThatChanges) {
  bot("changer.so", "return arena_moves_made(turn) < 500 ? 0 : 2;");
  EXPECT_GE(mean_score("reinforce changer.so"), 850);
}

TEST_F(Learners, LogAPredictionForEachMoveAndPlayAsTheyDoWithoutTheLog) {
  const std::regex form("predicts (rock|paper|scissors|spock|lizard), confidence (\\d+)%\n");
  for (const auto& learner : pattern_learners + words_of("markov frequency reinforce")) {
    SCOPED_TRACE(learner);
    const auto lines = printed(learner + " fixed:move=scissors", "rps:gestures=5,rounds=120");
    ASSERT_EQ(lines.size(), 120);
    std::smatch parts;
    ASSERT_TRUE(std::regex_match(lines.front(), parts, form)) << lines.front();
    EXPECT_EQ(parts[2], "20");
    ASSERT_TRUE(std::regex_match(lines.back(), parts, form)) << lines.back();
    EXPECT_EQ(parts[1], "scissors");
    EXPECT_GE(std::stoi(parts[2]), 90);
  }
}

using SlowLearners = Learners;

TEST_F(SlowLearners, BeatEveryPatternOfUpToSevenMovesAndManyOfEight) {
  Words patterns = every_cycle(8);
  ASSERT_EQ(patterns.size(), 3 + 3 + 8 + 18 + 48 + 116 + 312 + 810);  // the Lyndon words
  int eights = 0;
  std::erase_if(patterns,
                [&](const auto& moves) { return moves.size() == 8 && ++eights % 16 != 0; });
  expect_to_beat(pattern_learners, patterns);
}

TEST_F(SlowLearners, BeatManyPatternsWithFiveAndSevenGestures) {
  for (const int gestures : {5, 7}) {
    expect_to_beat(pattern_learners + Words{"markov:order=16", "decision-tree:window=10"},
                   some_patterns(24, gestures), gestures);
  }
}

TEST_F(SlowLearners, StillLearnAfterAMillionRoundsOfNoise) {
  // The noise adds or takes away about 800.
  bot("late.so",
      "const int made = arena_moves_made(turn);"
      "return made < 1000000 ? arena_random_below(turn, 3) : 2;");
  for (const auto& learner : learners_at_their_extremes) {
    EXPECT_GE(mean_score(learner + " late.so", "rps:rounds=1050000", 1), 46000) << learner;
  }
}

TEST_F(SlowLearners, PassTheCheckAtTheirExtremes) {
  for (const auto& gestures : words_of("3 5 1001")) {
    const auto checked = json(words_of("check --seed 1 --game rps:gestures=" + gestures) +
                              learners_at_their_extremes);
    EXPECT_THAT(column(checked["bots"], "verdict"), testing::Each("ok")) << checked;
  }
}

}  // namespace
}  // namespace arena::test
