// Self-play, the payoffs of a round, and what becomes of a population.
#include <fmt/core.h>

#include <cmath>

#include "base/words.hpp"
#include "support/desk.hpp"
#include "support/dilemma_scores.hpp"
#include "views/evolution.hpp"

namespace arena::test {
namespace {

class Populations : public Desk {
 protected:
  Json play(const Words& bots, const std::string& game, const std::string& tournament,
            const std::string& flags = "") const {
    write("arena.toml", fmt::format("seed = 1\ngame = {{name = 'ipd', {}}}\nbots.house = ['{}']\n"
                                    "[tournament]\n{}",
                                    game, joined(bots, "', '"), tournament));
    return json("run --out ipd.db " + flags);
  }

  const std::string cooperator_ = "fixed:move=cooperate";
  const std::string defector_ = "fixed:move=defect";
};

TEST_F(Populations, ThePayoffsAreThoseThatWereWorkedOutAndATwinIsScoredOnce) {
  const Words bots = {cooperator_, defector_, "tit-for-tat", "tit-for-two-tats",
                      "grudger",   "pavlov",  "pattern",     "suspicious-tit-for-tat"};
  const auto played = play(bots, "rounds = 200", "games = 2\nself_play = true");
  EXPECT_EQ(played["games"], 2 * (28 + 8));
  const auto payoffs = json("export ipd.db payoffs");
  for (std::size_t row = 0; row < bots.size(); ++row) {
    int total = 0;
    for (std::size_t other = 0; other < bots.size(); ++other) {
      const int score = dilemma_scores[row][other];
      total += 2 * score;
      EXPECT_DOUBLE_EQ(named(payoffs, bots[row])["against"][bots[other]].get<double>(),
                       score / 200.0)
          << bots[row] << " against " << bots[other];
    }
    EXPECT_EQ(named(played["standings"], bots[row])["score"], total) << bots[row];
  }
  EXPECT_EQ(json("verify ipd.db")["verified"], true);
}

TEST_F(Populations, SelfPlayCanBeAddedLaterAndGivesTheSameGamesInShards) {
  const Words bots = {"random", "pavlov", "generous-tit-for-tat"};
  const std::string game = "rounds = 20, noise = 0.1";
  play(bots, game, "games = 3");
  EXPECT_THAT(refusal("evolve ipd.db"), HasSubstr("self_play = true"));
  EXPECT_EQ(named(json("export ipd.db payoffs"), "pavlov")["against"]["pavlov"], nullptr);
  const auto added = play(bots, game, "games = 3\nself_play = true");
  EXPECT_EQ(added["games_played_now"], 3 * 3);
  json("run --shard 1/2 --out one.db");
  json("run --shard 2/2 --out two.db");
  EXPECT_EQ(json("merge one.db two.db --out whole.db")["digest"], added["digest"]);
}

TEST_F(Populations, SelfPlayIsRefusedWhereItMeansNothing) {
  write("arena.toml", "bots.house = ['random', 'fixed']\ntournament.self_play = true");
  EXPECT_THAT(refusal("run --game rps --format knockout"), HasSubstr("round robin or a gauntlet"));
  write("arena.toml", "bots.house = ['random', 'fixed']\ntournament.self_play = 'yes'");
  EXPECT_THAT(refusal("run --game rps"), HasSubstr("arena.toml:2: self_play"));
}

// The means are from one such tournament of Axelrod-Python.
TEST_F(Populations, WithNoiseTheMeansAreAxelrodPythons) {
  const std::map<std::string, double> means = {
      {"grudger", 2.300},          {defector_, 2.297},
      {"tit-for-tat", 2.240},      {"suspicious-tit-for-tat", 2.236},
      {"random", 2.224},           {"pavlov", 2.207},
      {"tit-for-two-tats", 2.204}, {"generous-tit-for-tat", 2.192},
      {cooperator_, 1.907}};
  Words bots;
  for (const auto& [bot, mean] : means) bots.push_back(bot);
  play(bots, "rounds = 200, noise = 0.05", "games = 100");
  for (const auto& row : json("export ipd.db payoffs")) {
    double sum = 0;
    for (const auto& payoff : row["against"]) sum += payoff.is_null() ? 0 : payoff.get<double>();
    EXPECT_NEAR(sum / 8, means.at(row["name"]), 0.025) << row["name"];
  }
}

TEST_F(Populations, TheTablesFollowFromThePayoffs) {
  play({cooperator_, defector_}, "rounds = 10", "games = 2\nself_play = true");
  EXPECT_EQ(
      arena("export ipd.db payoffs").out,
      fmt::format("name,{0},{1}\n{0},1.0000,5.0000\n{1},0.0000,3.0000\n", defector_, cooperator_));
  // Half and half, defectors earn 3 and cooperators 1.5. At two thirds, they earn 7/3 and 1.
  const auto evolution = json("evolve ipd.db");
  const auto defectors = named(evolution["bots"], defector_);
  EXPECT_NEAR(defectors["ecological"][1].get<double>(), 2.0 / 3, 1e-4);
  EXPECT_NEAR(defectors["ecological"][2].get<double>(), 14.0 / 17, 1e-4);
  EXPECT_EQ(defectors["takes_over"], 1);
  EXPECT_EQ(json("evolve ipd.db"), evolution);
  EXPECT_THAT(arena("evolve ipd.db").out, testing::ContainsRegex("defect +50.0% +100.0%"));

  const auto start = "evolve ipd.db --start " + defector_ + "=1 --start ";
  EXPECT_EQ(json(start + cooperator_ + "=9")["population"], 10);
  EXPECT_THAT(refusal(start + "nobody=9"), HasSubstr("unknown entrant"));
  EXPECT_THAT(refusal(start + cooperator_), HasSubstr("no number of members"));
  EXPECT_THAT(refusal(start + cooperator_ + "=10000"), HasSubstr("the limit is 10,000"));
}

// One mutant of constant relative fitness r takes over a population of N with the chance
// (1 - 1/r) / (1 - 1/r^N), and a neutral one with 1/N.
TEST(MoranProcess, AMutantTakesOverAsOftenAsTheFormulaSays) {
  constexpr int runs = 20'000;
  for (const auto& [fitness, size] : {std::pair{2.0, 5}, {1.1, 20}, {0.8, 6}, {1.0, 10}}) {
    const views::Payoffs payoffs{{"mutant", "resident"}, {{fitness, fitness}, {1, 1}}};
    const auto evolution =
        views::evolve(payoffs, {{{"mutant", 1}, {"resident", size - 1}}, 1000, runs});
    const double chance =
        fitness == 1 ? 1.0 / size : (1 - 1 / fitness) / (1 - std::pow(fitness, -size));
    EXPECT_EQ(evolution.takeovers[0] + evolution.takeovers[1], runs);
    EXPECT_NEAR(static_cast<double>(evolution.takeovers[0]) / runs, chance,
                3 * std::sqrt(chance * (1 - chance) / runs));
  }
}

// Of two members, each meets only the other. So they earn 1 and 3, whatever their own kind gives.
TEST(MoranProcess, NobodyPlaysThemselves) {
  const views::Payoffs payoffs{{"a", "b"}, {{100, 1}, {3, 0}}};
  EXPECT_NEAR(views::evolve(payoffs, {{{"a", 1}, {"b", 1}}, 100, 10'000}).moran.back()[0], 0.25,
              0.015);
}

}  // namespace
}  // namespace arena::test
