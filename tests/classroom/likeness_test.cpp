// SlowLikeness prints the figures in docs/reference/likeness.md.
#include <fmt/core.h>

#include <random>

#include "base/words.hpp"
#include "sparring/roster.hpp"
#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class Likeness : public ClassDesk {
 protected:
  // Returns each pair with similar play as "one other", and the number of groups with the same
  // play.
  std::pair<std::set<std::string>, int> alike_in(const std::string& game) const {
    fs::remove(at("class.db"));
    EXPECT_THAT(json("run --bots entries --format gauntlet --games 2 --out class.db --game " +
                     game)["rejected"],
                IsEmpty());
    std::pair<std::set<std::string>, int> found;
    const auto groups = json("alike class.db").at("alike");
    for (const auto& group : groups) {
      if (group["kind"] == "similar-play")
        found.first.insert(joined(group["names"].get<Words>(), " "));
      if (group["kind"] == "same-play") ++found.second;
    }
    return found;
  }

  // It answers what has followed the opponent's last moves, and forgets at that rate.
  static std::string learner(const std::string& name, int order, double memory) {
    return fmt::format(R"(#include <arena/bot.hpp>
struct {0} {{
  double counts[81][3] = {{}};
  int past = 0;
  arena::Move choose(arena::Turn&) {{
    const double* row = counts[past];
    return ((row[1] > row[0] ? (row[2] > row[1] ? 2 : 1) : (row[2] > row[0] ? 2 : 0)) + 1) % 3;
  }}
  void observe(arena::Move, arena::Move theirs) {{
    for (double& count : counts[past]) count *= {2};
    counts[past][theirs] += 1;
    past = (3 * past + theirs) % {1};
  }}
}};
ARENA_BOT_CLASS({0}, "rps"))",
                       name, std::lround(std::pow(3, order)), memory);
  }
};

TEST_F(Likeness, ARenamedCopyWithAnotherConstantIsAHintThatChangesNoMark) {
  write("entries/1.cpp", learner("Mine", 3, 0.9));
  write("entries/2.cpp", learner("Renamed", 3, 0.7));
  write("entries/3.cpp", learner("Other", 2, 0.5));
  // These two play as a bot that anybody may read.
  for (const auto* name : {"entries/4.so", "entries/5.so"}) copy_house_bot("markov", name);
  EXPECT_THAT(alike_in("rps").first, ElementsAre("1 2"));
  write("roster.csv", "ID,Bot\n1,\n2,\n");
  const auto printed = arena("grade class.db --roster roster.csv --out marks.csv").out;
  EXPECT_THAT(printed,
              AllOf(HasSubstr("would be usual: 1, 2"), HasSubstr("no evidence of copying")));
  EXPECT_THAT(feedback_of(graded(), "1"), Not(HasSubstr("same move")));
}

TEST_F(Likeness, TheSourcesAreLaidOutForJplagAndMoss) {
  write("entries/ann lee/src/my bot.c", paper_);
  write("entries/bob.py", "def choose(turn): return 0");
  copy_house_bot("random", "entries/cem.so");
  json("run --bots entries --game rps:rounds=5 --out class.db");
  const auto layout = json("alike class.db --sources compare");
  EXPECT_EQ(contents_of(at("compare/c/ann_lee/src_my_bot.c")), paper_);
  EXPECT_TRUE(fs::exists(at("compare/python3/bob/bob.py")));
  EXPECT_THAT(contents_of(at("compare/starter/c/bot.c")), HasSubstr("ARENA_BOT"));
  EXPECT_EQ(layout["without_source"], Json({"cem"}));
  EXPECT_THAT(
      layout["jplag"],
      ElementsAre("java -jar jplag.jar -l c -bc compare/starter/c compare/c",
                  "java -jar jplag.jar -l python3 -bc compare/starter/python3 compare/python3"));
  EXPECT_EQ(layout["moss"][1],
            "moss -l python -d -b compare/starter/python3/bot.py compare/python3/*/*");
  EXPECT_THAT(refusal("alike class.db --sources compare"), HasSubstr("nothing is overwritten"));
}

using SlowLikeness = Likeness;

// Each of these players was written as a strategy of its own.
TEST_F(SlowLikeness, FewIndependentLearnersAreAlike) {
  for (const auto& half : sparring::halves) {
    for (const auto player : half.players) {
      auto source = contents_of(source_dir / "tests/sparring/sparring.cpp");
      const std::string usual = "ARENA_TEXT, \"uniform\"";
      source.replace(source.find(usual), usual.size(), fmt::format("ARENA_TEXT, \"{}\"", player));
      const auto folder = at("entries") / player;
      fs::create_directories(folder);
      fs::copy(source_dir / "tests/sparring", folder);
      write(folder / "sparring.cpp", source);
    }
  }
  const auto [similar, same] = alike_in("rps");
  fmt::print("rps: {} of 1431 pairs: {}\n", similar.size(),
             joined({similar.begin(), similar.end()}, ", "));
  EXPECT_LE(similar.size(), 7U);
  EXPECT_EQ(same, 0);
}

// Searchers as a class writes them: each has its own depth, order of moves, and worth of the lines.
// Every fourth has a copy, in which one worth is a quarter larger.
TEST_F(SlowLikeness, FewIndependentSearchersAreAlikeAndMostCopiesAre) {
  std::mt19937 random(1);
  const auto between = [&](unsigned low, unsigned high) {
    return low + random() % (high - low + 1);
  };
  const auto searcher = contents_of(source_dir / "tests/classroom/players/line_counter.c");
  constexpr int students = 60;
  for (int student = 0; student < students; ++student) {
    const auto habits =
        fmt::format("#define DEPTH {}\n#define ORDER {}\n", between(1, 5), between(0, 2));
    std::array worths = {between(0, 6), between(2, 12), between(5, 100), between(0, 12),
                         between(4, 120)};
    const auto enter = [&](const std::string& name) {
      write("entries/" + name + ".c",
            fmt::format("{}#define WORTHS {}, {}, {}, {}, {}\n{}", habits, worths[0], worths[1],
                        worths[2], worths[3], worths[4], searcher));
    };
    enter(fmt::format("{:02}", student));
    if (student % 4 != 0) continue;
    auto& changed = worths.at(between(0, 4));
    changed += std::max<std::size_t>(1, changed / 4);
    enter(fmt::format("{:02}-copy", student));
  }
  std::set<std::string> copies;
  std::set<std::string> false_alarms;
  json("run --bots entries --format gauntlet --games 2 --out class.db --game connect4");
  const auto groups = json("alike class.db").at("alike");
  for (const auto& group : groups) {
    std::set<std::string> authors;
    for (const std::string name : group["names"]) {
      if (!authors.insert(name.substr(0, 2)).second) copies.insert(name);
    }
    for (const auto& one : authors) {
      for (const auto& other : authors) {
        if (one < other) false_alarms.insert(one + " " + other);
      }
    }
  }
  fmt::print("connect4: {} of 1770 pairs, and {} of 15 copies\n", false_alarms.size(),
             copies.size());
  EXPECT_LE(false_alarms.size(), 18U);
  EXPECT_GE(copies.size(), 12U);
}

}  // namespace
}  // namespace arena::test
