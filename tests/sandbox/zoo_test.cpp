// The bots of tests/zoo, in real jails.
#include <algorithm>

#include "base/words.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

struct Animal {
  fs::path source;
  std::string verdict{};
  Words says{};
  bool has_misdeed = false;

  std::string name() const { return source.stem(); }
  std::string library() const {
    return build_dir / "zoo" / source.parent_path().filename() / (name() + ".so");
  }
};

std::ostream& operator<<(std::ostream& stream, const Animal& animal) {
  return stream << animal.name();
}

Animal read_animal(const fs::path& source) {
  Animal animal{source};
  int number = 0;
  for (const auto& line : split(contents_of(source), '\n')) {
    ++number;
    const auto value = line.substr(std::min(line.find(": ") + 2, line.size()));
    if (line.starts_with("// Verdict: ")) animal.verdict = value;
    if (line.starts_with("// Says: ")) animal.says.push_back(value);
    if (line.starts_with("MISDEED")) animal.has_misdeed = true;
    if (line.ends_with("// here")) {
      animal.says.push_back("It was at " + source.filename().string() + ":" +
                            std::to_string(number) + " ");
    }
  }
  return animal;
}

std::vector<Animal> animals(const std::string& kind) {
  std::vector<Animal> found;
  for (const auto& file : fs::directory_iterator(source_dir / "tests/zoo" / kind)) {
    found.push_back(read_animal(file));
  }
  std::ranges::sort(found, {}, &Animal::source);
  return found;
}

std::vector<Animal> forfeiters() {
  auto found = animals("bad");
  std::erase_if(found, [](const Animal& animal) {
    return !animal.has_misdeed || animal.verdict == "nondeterministic";
  });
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
};

// Each bad bot enters as itself, and is rejected. It also enters as a sly one, which is admitted
// and misbehaves in the same heats as the honest games, against the two `pattern` bots.
TEST_F(Zoo, ChangesNoGameBetweenHonestBots) {
  Words honest = {"pattern:moves=rock-paper", "pattern:moves=paper-rock"};
  for (const auto& animal : animals("honest")) honest.push_back(animal.library());
  Words all = honest;
  for (const auto& animal : animals("bad")) {
    all.push_back(animal.library());
    if (animal.has_misdeed) all.push_back(animal.library() + ":sly=true");
  }
  write_contest("all.toml", all);
  write_contest("honest.toml", honest);

  const auto mixed = json("run all.toml --out mixed.db");
  for (const auto& animal : animals("bad")) {
    EXPECT_EQ(named(mixed["rejected"], animal.name())["verdict"], animal.verdict);
  }
  for (const auto& animal : forfeiters()) {
    // It has seat 1 once against each.
    EXPECT_EQ(named(mixed["standings"], animal.name() + ":sly=true")["forfeits"], 2)
        << animal.name();
  }
  // Without the others, the same file holds just the games that the honest bots played among them.
  const auto among_others = json("run honest.toml --out mixed.db");
  const auto alone = json("run honest.toml --out alone.db");
  EXPECT_EQ(among_others["games_played_now"], 0);
  EXPECT_EQ(alone["games"], honest.size() * (honest.size() - 1));
  EXPECT_EQ(among_others["digest"], alone["digest"]);
  EXPECT_THAT(column(alone["standings"], "forfeits"), testing::Each(0));
}

}  // namespace
}  // namespace arena::test
