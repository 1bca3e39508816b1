// Luck and names rank nobody. SlowCoverage prints the figures in docs/reference/rankings.md.
#include <fmt/core.h>

#include <map>
#include <set>

#include "support/desk.hpp"

namespace arena::test {
namespace {

using testing::Each;

class Luck : public Desk {
 protected:
  // Their names lie before, between and after those of the house bots.
  void enter_clones(const std::string& house_bot) const {
    for (const auto& name : clones) copy_house_bot(house_bot, "entries/" + name + ".so");
  }

  // Each entrant's games against the house, as it sees them.
  std::map<std::string, std::multiset<std::string>> games_against_the_house() const {
    std::map<std::int64_t, std::string> moves;
    for (const auto& row : json("export c.db moves")) {
      moves[row["game"]] += row["first_move"].dump() + row["second_move"].dump();
    }
    std::map<std::string, std::multiset<std::string>> games;
    for (const auto& row : json("export c.db games")) {
      const std::array<std::string, 2> names = {row["first"], row["second"]};
      for (const int seat : {0, 1}) {
        if (!clones.contains(names.at(seat)) || clones.contains(names.at(1 - seat))) continue;
        games[names.at(seat)].insert(
            fmt::format("{} {} {}", seat, names.at(1 - seat), moves[row["game"]]));
      }
    }
    return games;
  }

  const std::set<std::string> clones = {"aaron", "bella", "nina", "sam", "zoe"};
};

TEST_F(Luck, EntriesThatPlayAlikeGetTheSameGamesAgainstTheHouseBots) {
  enter_clones("random");
  write("arena.toml",
        "game = {name = 'connect4', opening = 2}\nlimits.work_budget = 50\n"
        "bots = {folder = 'entries', house = ['random', 'mcts']}\n");
  for (const std::string format : {"gauntlet", "round-robin"}) {
    json("run --games 5 --out c.db --format " + format);
    const auto games = games_against_the_house();
    ASSERT_EQ(games.size(), clones.size());
    const auto& first = games.begin()->second;
    EXPECT_EQ(std::set(first.begin(), first.end()).size(), 10) << format;
    for (const auto& [name, own] : games) EXPECT_EQ(own, first) << name << " in a " << format;
    EXPECT_EQ(arena("verify c.db").status, 0);
    fs::remove(at("c.db"));
  }
}

TEST_F(Luck, EveryPairMeetsTheSameLengths) {
  enter_clones("fixed");
  const auto standings =
      json("run --bots entries --game ipd:stop_chance=0.02 --seed 1 --out c.db")["standings"];
  EXPECT_THAT(column(standings, "rank"), Each(1));
  EXPECT_THAT(column(standings, "worst_rank"), Each(5));
  EXPECT_GT(standings[0]["rating_high"], standings[0]["rating"]) << "The lengths do vary.";
}

using SlowLuck = Luck;

TEST_F(SlowLuck, TheAlphabetDoesNotDecideWhoStartsTheOddGame) {
  // Whoever starts with 14 coins wins.
  enter_clones("search");
  const std::string contest = "run --bots entries --game nim:coins=14 --games 3 --seed ";
  EXPECT_THAT(column(json(contest + "1")["standings"], "wins"), Each(6));
  std::set<std::string> winners;
  std::set<std::string> champions;
  for (int seed = 1; seed <= 8; ++seed) {
    const auto flags = fmt::format(" --game nim:coins=14 --games 1 --seed {}", seed);
    const auto match = json("match entries/aaron.so entries/zoe.so" + flags)["bots"];
    winners.insert(match[match[0]["wins"] == 1 ? 0 : 1]["name"].get<std::string>());
    champions.insert(json("run --bots entries --format knockout" + flags)["standings"][0]["name"]
                         .get<std::string>());
  }
  EXPECT_EQ(winners.size(), 2);
  EXPECT_GT(champions.size(), 2);
}

TEST_F(Luck, MoreGamesKeepAnOddOneWhoeverStartedIt) {
  enter_clones("random");
  const std::string contest = "run --bots entries --game tictactoe --seed 1 --games ";
  json(contest + "3 --out c.db");
  const auto extended = json(contest + "4 --out c.db");
  EXPECT_EQ(extended["games_played_now"], 10);
  EXPECT_EQ(extended["digest"], json(contest + "4 --out fresh.db")["digest"]);
}

TEST_F(Luck, AMatchHasTheGamesOfAContestOfTheTwo) {
  copy_house_bot("random", "entries/zoe.so");
  write(
      "arena.toml",
      "game = {name = 'connect4', opening = 2}\nbots = {folder = 'entries', house = ['random']}\n");
  const auto digest = json("run --games 3 --seed 1")["digest"];
  EXPECT_EQ(
      json("match entries/zoe.so random --game connect4:opening=2 --games 3 --seed 1")["digest"],
      digest);
  EXPECT_EQ(
      json("match entries/zoe.so random --game connect4:opening=2 --games 3 --seed 1 --out m.db")
          ["digest"],
      digest);
  EXPECT_EQ(json("verify m.db")["digest"], digest);
}

TEST_F(Luck, TheRatingIsWhatTheContestIsRankedBy) {
  write("arena.toml", "bots.house = ['random', 'fixed', 'pattern', 'frequency', 'markov']");
  const auto by_score = json("run --game rps:rounds=100 --seed 1");
  EXPECT_EQ(by_score["rating_unit"], "score");
  for (const auto& row : by_score["standings"]) {
    EXPECT_NEAR(row["rating"], row["score"].get<double>() / 80, 1e-4);
  }
  write("arena.toml",
        "limits.work_budget = 30\nbots.house = ['random', 'fixed', 'mcts', 'search']");
  const auto by_wins = json("run --game connect4 --seed 1");
  EXPECT_EQ(by_wins["rating_unit"], "elo");
  const std::vector<double> ratings = column(by_wins["standings"], "rating");
  EXPECT_TRUE(std::ranges::is_sorted(ratings, std::greater()));
}

// The truth is what one far longer contest gives.
class SlowCoverage : public Desk {
 protected:
  void expect_coverage(const std::string& title, const std::string& configuration) const {
    constexpr int contests = 500;
    write("arena.toml", "tournament.record = 'none'\n" + configuration);
    const auto truth = json("run --games 10000 --seed 0")["standings"];
    double cases = 0;
    double ratings = 0;
    double ranks = 0;
    for (int seed = 1; seed <= contests; ++seed) {
      const auto contest = json(fmt::format("run --seed {}", seed));
      for (const auto& said : contest["standings"]) {
        const auto right = named(truth, said["name"]);
        ++cases;
        ratings +=
            said["rating_low"] <= right["rating"] && right["rating"] <= said["rating_high"] ? 1 : 0;
        ranks += said["best_rank"] <= right["rank"] && right["rank"] <= said["worst_rank"] ? 1 : 0;
      }
    }
    fmt::print("{}: rating {:.1f}%, rank {:.1f}%\n", title, 100 * ratings / cases,
               100 * ranks / cases);
    // A contest's entrants share their luck, so 500 contests leave a doubt of about 2%.
    EXPECT_GE(ratings / cases, 0.93);
    EXPECT_GE(ranks / cases, 0.94);
  }
};

constexpr const char* six_prisoners =
    "bots.house = ['tit-for-tat', 'generous-tit-for-tat', 'grudger', 'pavlov', 'fixed:move=1', "
    "'random']\n";

TEST_F(SlowCoverage, InTheDilemmaWithNoise) {
  expect_coverage("ipd with noise",
                  std::string(six_prisoners) + "game = {name = 'ipd', rounds = 100, noise = 0.05}");
}

TEST_F(SlowCoverage, InTheDilemmaWithRandomLengths) {
  expect_coverage(
      "ipd with random lengths",
      std::string(six_prisoners) + "game = {name = 'ipd', rounds = 2000, stop_chance = 0.02}");
}

TEST_F(SlowCoverage, InConnectFourWithRandomOpenings) {
  expect_coverage("connect4, round robin",
                  "game = {name = 'connect4', opening = 6}\nlimits.work_budget = 30\n"
                  "bots.house = ['random', 'fixed', 'heuristic', 'mcts', 'search']");
}

TEST_F(SlowCoverage, InAConnectFourGauntlet) {
  for (const std::string bot : {"fixed", "heuristic", "mcts"})
    copy_house_bot(bot, "entries/my-" + bot + ".so");
  expect_coverage(
      "connect4, gauntlet",
      "game = {name = 'connect4', opening = 6}\nlimits.work_budget = 30\n"
      "tournament.format = 'gauntlet'\nbots = {folder = 'entries', house = ['random', 'search']}");
}

TEST_F(SlowCoverage, EqualPrisonersAreToldApartAbout5PercentOfTheTime) {
  constexpr int clones = 12;
  constexpr int contests = 100;
  for (int clone = 0; clone < clones; ++clone)
    copy_house_bot("generous-tit-for-tat", fmt::format("entries/{}.so", clone));
  double apart = 0;
  for (int seed = 1; seed <= contests; ++seed) {
    const auto contest = json(
        fmt::format("run --bots entries --game ipd:noise=0.05,stop_chance=0.02 --seed {}", seed));
    for (const auto& said : contest["standings"]) apart += said["best_rank"].get<double>() - 1;
  }
  const double share = 2 * apart / contests / clones / (clones - 1);
  fmt::print("Equal bots told apart: {:.1f}%\n", 100 * share);
  EXPECT_NEAR(share, 0.05, 0.025);
}

}  // namespace
}  // namespace arena::test
