#include "support/desk.hpp"
#include "support/dilemma_scores.hpp"

namespace arena::test {
namespace {

class DilemmaBots : public Desk {
 protected:
  static constexpr int long_game = 100'000;
  static constexpr const char* cooperator = "fixed:move=cooperate";
  static constexpr const char* defector = "fixed:move=defect";

  // A bot's mean payoff in a round, the other's, and the share of rounds in which it cooperated.
  struct Means {
    double own;
    double other;
    double cooperation;
  };

  Json sides(const std::string& bot, const std::string& other, const std::string& game) const {
    return json(Words{"match", bot, other, "--game", game} +
                words_of("--trusted --games 1 --jobs 1 --seed 1"))["bots"];
  }

  Means means(const std::string& bot, const std::string& other,
              const std::string& settings = "noise=0") const {
    const auto both = sides(bot, other, "ipd:rounds=" + std::to_string(long_game) + "," + settings);
    return {both[0]["score"].get<double>() / long_game, both[1]["score"].get<double>() / long_game,
            both[0]["moves"][0]["count"].get<double>() / long_game};
  }
};

TEST_F(DilemmaBots, ThatUseNoChanceScoreWhatWasWorkedOutForEveryPair) {
  const Words bots = {cooperator, defector, "tit-for-tat", "tit-for-two-tats",
                      "grudger",  "pavlov", "pattern",     "suspicious-tit-for-tat"};
  for (std::size_t row = 0; row < bots.size(); ++row) {
    for (std::size_t other = row; other < bots.size(); ++other) {
      EXPECT_EQ(column(sides(bots[row], bots[other], "ipd"), "score"),
                Json({dilemma_scores[row][other], dilemma_scores[other][row]}))
          << bots[row] << " against " << bots[other];
    }
  }
}

TEST_F(DilemmaBots, GenerousTitForTatNeverDefectsFirst) {
  EXPECT_EQ(means("generous-tit-for-tat", "grudger").cooperation, 1);
}

TEST_F(DilemmaBots, GenerousTitForTatForgivesAsOftenAsThePayoffsAllow) {
  const auto forgiveness = [&](const std::string& payoffs) {
    return means("generous-tit-for-tat", defector, "payoffs=" + payoffs).cooperation;
  };
  // The lesser of 1 - (T - R) / (R - S) and (R - P) / (T - P).
  EXPECT_NEAR(forgiveness("5-3-1-0"), 1.0 / 3, 0.005);
  EXPECT_NEAR(forgiveness("10-9-8-0"), 1.0 / 2, 0.005);
  // Where taking turns to cheat beats cooperating, and where no move matters, it is tit-for-tat.
  EXPECT_EQ(forgiveness("9-3-1-0"), 1.0 / long_game);
  EXPECT_EQ(forgiveness("0-0-0-0"), 1.0 / long_game);
  // Where cheating does not pay, there is nothing to deter.
  EXPECT_EQ(forgiveness("2-3-1-0"), 1);
}

TEST_F(DilemmaBots, UnderNoiseOnlyThoseThatForgiveKeepCooperatingWithTheirOwnKind) {
  const auto against_itself = [&](const std::string& bot) {
    return means(bot, bot, "noise=0.01").own;
  };
  // A slip lasts for ever between grudgers. Between tit-for-tats it echoes until the next one, so
  // all four outcomes are as likely.
  EXPECT_NEAR(against_itself("grudger"), 1.03, 0.02);
  EXPECT_NEAR(against_itself("tit-for-tat"), 2.25, 0.1);
  EXPECT_NEAR(against_itself("suspicious-tit-for-tat"), 2.25, 0.1);
  for (const auto& bot : words_of("generous-tit-for-tat tit-for-two-tats pavlov")) {
    EXPECT_GT(against_itself(bot), 2.9) << bot;
  }
}

TEST_F(DilemmaBots, ExtortionerGetsWhatPressAndDysonGiveAgainstACooperator) {
  const Means got = means("extortioner", cooperator);
  EXPECT_NEAR(got.own, 41.0 / 11, 0.02);
  EXPECT_NEAR(got.other, 21.0 / 11, 0.02);
}

TEST_F(DilemmaBots, ExtortionerGainsItsFactorTimesWhatAnyOpponentGains) {
  struct Terms {
    const char* payoffs;
    double punishment;
    double factor;
  };
  for (const auto& [payoffs, punishment, factor] :
       {Terms{"5-3-1-0", 1, 3}, {"5-3-1-0", 1, 1}, {"4-3-2-1", 2, 1.5}, {"9-4-2-0", 2, 5}}) {
    for (const std::string other :
         {cooperator, defector, "random", "pavlov", "generous-tit-for-tat"}) {
      const Means got = means("extortioner:factor=" + std::to_string(factor), other,
                              std::string("payoffs=") + payoffs);
      EXPECT_NEAR((got.own - punishment) / factor, got.other - punishment, 0.04)
          << payoffs << " with factor " << factor << " against " << other;
    }
  }
}

TEST_F(DilemmaBots, ExtortionerMissesItsShareUnderNoiseByWhatTheFlipsExplain) {
  // It starts cooperating as often as it stops. Flips do the first at a rate of noise * (1 - 2c)
  // more than the second, if c is its share of cooperation, and its choices must make up for that.
  // They do so at a rate of (1 - 2 * noise) / 26 for each point of shortfall.
  constexpr double noise = 0.05;
  for (const std::string other : {cooperator, defector, "tit-for-tat"}) {
    const Means got = means("extortioner", other, "noise=0.05");
    EXPECT_NEAR(3 * (got.other - 1) - (got.own - 1),
                26 * noise * (1 - 2 * got.cooperation) / (1 - 2 * noise), 0.1)
        << other;
  }
}

TEST_F(DilemmaBots, ExtortionerIsTitForTatWherePayoffsAllowNoExtortion) {
  for (const auto& payoffs : words_of("0-0-0-0 5-1-3-0 0-1-3-5 5-3-0-4")) {
    // Against cooperate-cooperate-defect it cooperates first, and then copies 199 moves.
    const auto both = sides("extortioner", "pattern:moves=0-0-1", "ipd:payoffs=" + payoffs);
    EXPECT_EQ(column(both[0]["moves"], "count"), Json({134, 66})) << payoffs;
  }
}

TEST_F(DilemmaBots, PassTheCheckWithNoiseAndTheLargestPayoffs) {
  const auto checked = json(
      "check generous-tit-for-tat extortioner:factor=1 extortioner:factor=1000 --seed 1 --game "
      "ipd:noise=0.1,stop_chance=0.01,payoffs=1000000-999999-1-0");
  EXPECT_THAT(column(checked["bots"], "verdict"), testing::Each("ok")) << checked;
}

}  // namespace
}  // namespace arena::test
