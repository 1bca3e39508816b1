// The bots of tests/zoo, in real jails.

#include "support/zoo.hpp"

#include "base/words.hpp"

namespace arena::test {
namespace {

// In a match, which has no retraces.
bool forfeits(const Animal& animal) {
  return animal.has_misdeed && animal.verdict != "nondeterministic";
}

std::vector<Animal> forfeiters() {
  auto found = animals("bad");
  std::erase_if(found, std::not_fn(forfeits));
  return found;
}

std::string name_of_animal(const testing::TestParamInfo<Animal>& test) { return test.param.name(); }

class ZooBot : public Desk, public testing::WithParamInterface<Animal> {};

TEST_P(ZooBot, GetsItsVerdict) {
  const auto& animal = GetParam();
  const auto found = verdict(animal.library());
  EXPECT_THAT(found, is_verdict(animal.verdict));
  for (const auto& words : animal.says) EXPECT_THAT(found, HasSubstr(words));
  if (animal.has_misdeed) {
    EXPECT_THAT(found, HasSubstr("at move 21 of test game"));
  }
}

INSTANTIATE_TEST_SUITE_P(Bad, ZooBot, testing::ValuesIn(animals("bad")), name_of_animal);
INSTANTIATE_TEST_SUITE_P(Honest, ZooBot, testing::ValuesIn(animals("honest")), name_of_animal);

INSTANTIATE_TEST_SUITE_P(BadPython, ZooBot, testing::ValuesIn(animals("python/bad")),
                         name_of_animal);
INSTANTIATE_TEST_SUITE_P(HonestPython, ZooBot, testing::ValuesIn(animals("python/honest")),
                         name_of_animal);

using ZooSeededBot = ZooBot;

TEST_P(ZooSeededBot, PassesUnlessDeterminismIsRequired) {
  const auto& animal = GetParam();
  EXPECT_EQ(json("check --game rps:rounds=50 " + animal.library())["bots"][0]["timed"],
            animal.is_timed);
  const auto found = verdict(animal.library() + " --determinism require");
  EXPECT_THAT(found, is_verdict(animal.verdict));
  for (const auto& words : animal.says) EXPECT_THAT(found, HasSubstr(words));
}

INSTANTIATE_TEST_SUITE_P(Seeded, ZooSeededBot, testing::ValuesIn(animals("seeded")),
                         name_of_animal);

INSTANTIATE_TEST_SUITE_P(SeededPython, ZooSeededBot, testing::ValuesIn(animals("python/seeded")),
                         name_of_animal);

using ZooForfeiter = ZooBot;

TEST_P(ZooForfeiter, LosesThatGameAndTheMatchGoesOn) {
  const auto& animal = GetParam();
  fs::copy(animal.library(), at("bot.so"));
  // It misbehaves only in seat 1, and would otherwise win each round.
  const auto bots = json("match bot.so fixed --game rps:rounds=30 --games 3 --jobs 1")["bots"];
  EXPECT_EQ(column(bots, "wins"), Json({2, 1}));
  EXPECT_EQ(column(bots, "losses"), Json({1, 2}));
  EXPECT_EQ(column(bots, "forfeits"), Json({1, 0}));
  EXPECT_EQ(column(bots, "score"), Json({30 - 30 + 30, -30 + 1 - 30}));
  EXPECT_EQ(bots[0]["first_forfeit"]["verdict"], animal.verdict);
  const std::string detail = bots[0]["first_forfeit"]["detail"];
  EXPECT_THAT(detail, HasSubstr("at move 21 of game 2"));
  EXPECT_THAT(detail, HasSubstr("paper, paper. Its opponent's: rock, rock"));
  for (const auto& words : animal.says) EXPECT_THAT(detail, HasSubstr(words));
}

INSTANTIATE_TEST_SUITE_P(Bad, ZooForfeiter, testing::ValuesIn(forfeiters()), name_of_animal);

class Zoo : public Desk {
 protected:
  void write_contest(const fs::path& file, const Words& bots) const {
    write(file,
          "seed = 5\n[game]\nname = 'rps'\nrounds = 24\n[tournament]\ngames = 2\n[bots]\n"
          "house = ['" +
              joined(bots, "', '") + "']");
  }

  // Each bad bot enters as itself, and is rejected. It also enters as a sly one, which is admitted
  // and misbehaves against the two `pattern` bots, in the same heats as the honest games.
  void expect_no_honest_game_to_change(const std::vector<Animal>& honest_animals,
                                       const std::vector<Animal>& bad) const {
    Words honest = {"pattern:moves=rock-paper", "pattern:moves=paper-rock"};
    for (const auto& animal : honest_animals) honest.push_back(animal.library());
    Words all = honest;
    for (const auto& animal : bad) {
      all.push_back(animal.library());
      if (animal.has_misdeed) all.push_back(animal.library() + ":sly=true");
    }
    write_contest("all.toml", all);
    write_contest("honest.toml", honest);

    const auto mixed = json("run all.toml --out mixed.db");
    for (const auto& animal : bad) {
      EXPECT_EQ(named(mixed["rejected"], animal.name())["verdict"], animal.verdict);
      if (!forfeits(animal)) continue;
      // It has seat 1 once against each.
      EXPECT_EQ(named(mixed["standings"], animal.name() + ":sly=true")["forfeits"], 2) << animal;
    }
    // Without the others, that file holds just the games that the honest bots played among them.
    const auto among_others = json("run honest.toml --out mixed.db");
    const auto alone = json("run honest.toml --out alone.db");
    EXPECT_EQ(among_others["games_played_now"], 0);
    EXPECT_EQ(alone["games"], honest.size() * (honest.size() - 1));
    EXPECT_EQ(among_others["digest"], alone["digest"]);
    EXPECT_THAT(column(alone["standings"], "forfeits"), testing::Each(0));
  }
};

std::vector<Animal> every_eighth(const std::vector<Animal>& all) {
  std::vector<Animal> some;
  for (std::size_t index = 0; index < all.size(); index += 8) some.push_back(all[index]);
  return some;
}

TEST_F(Zoo, AnEighthOfItChangesNoGameBetweenHonestBots) {
  expect_no_honest_game_to_change(every_eighth(animals("honest")), every_eighth(animals("bad")));
}

using SlowZoo = Zoo;

TEST_F(SlowZoo, NorDoesAllOfIt) {
  EXPECT_GE(animals("bad").size(), 40);
  EXPECT_GE(animals("honest").size(), 15);
  expect_no_honest_game_to_change(animals("honest"), animals("bad"));
}

}  // namespace
}  // namespace arena::test
