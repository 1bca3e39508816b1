// The examples, copied out of the tree, with the commands of their README.
#include <map>

#include "engine/admission/catalogue.hpp"
#include "engine/sim/position.hpp"
#include "support/pages.hpp"

namespace arena::test {
namespace {

class Examples : public Desk {
 protected:
  Examples() { fs::copy(source_dir / "examples", at("."), fs::copy_options::recursive); }

  std::string block(int number) const {
    return fenced_blocks(contents_of(at("README.md")), "sh").at(number);
  }

  // What each line prints with --json, by the line's command and first operand.
  std::map<std::string, Json> results_of(const std::string& script) const {
    std::map<std::string, Json> results;
    for (const auto& line : split(script, '\n')) {
      const auto words = words_of(line);
      if (words.empty()) continue;
      EXPECT_EQ(words[0], "arena");
      results[words.at(1) + " " + words.at(2)] = json(Words(words.begin() + 1, words.end()));
    }
    return results;
  }

  // Of the usual 20 games.
  static void expect_most_wins(const Json& match) {
    EXPECT_GE(match["bots"][0]["wins"], 14) << match;
    EXPECT_EQ(column(match["bots"], "forfeits"), Json({0, 0}));
  }
};

class SlowExamples : public Examples {
 protected:
  Finished run_script(const std::string& script) const {
    const auto path = "PATH=" + shell_word(program.parent_path().string()) + ":/usr/bin:$PATH\n";
    return run({{"sh", "-ec", path + script}, at(".")});
  }
};

TEST_F(SlowExamples, PassTheCheckAndPlayWell) {
  auto results = results_of(block(0));
  for (const auto& bot : words_of("hunch.c lookout.cpp rollout.rs")) {
    EXPECT_EQ(results["check bots/" + bot]["bots"][0]["warnings"], Json::array()) << bot;
    expect_most_wins(results["match bots/" + bot]);
  }

  results = results_of(block(1));
  EXPECT_EQ(results["check pig/pig.cpp"]["games"][0]["warnings"], Json::array());
  expect_most_wins(results["match bots/rollout.rs"]);
  const auto& standings = results["run pig/arena.toml"]["standings"];
  EXPECT_THAT(column(standings, "name"), ElementsAre("pace", testing::_, "random"));

  expect_most_wins(results_of(block(2))["match bluffer/"]);
}

TEST_F(SlowExamples, BuildWithACompilerAloneAndNoWarning) {
  const auto built = run_script(
      "alias cc='cc -Wall -Wextra -Wpedantic' c++='c++ -Wall -Wextra -Wpedantic'\n" + block(3));
  EXPECT_EQ(built.status, 0);
  EXPECT_EQ(built.err, "");
  json("check pig.so");
  json("check hunch.so --game rps");
  json("check lookout.so rollout.so --game connect4");
}

TEST_F(SlowExamples, TheGuideToGamesRunsAsPrinted) {
  const auto page = contents_of(source_dir / "docs/game-author.md");
  const auto finished = run_script(fenced_blocks(page, "sh").at(0));
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out, AllOf(HasSubstr("duel: ok"), HasSubstr("4 games of duel")));
  EXPECT_THAT(run_script(fenced_blocks(page, "sh").at(2)).out, HasSubstr("a contest of duel"));
  ASSERT_EQ(run_script("sed -i 's/max_turns = .*/max_turns = 12;/' pig/pig.cpp").status, 0);
  EXPECT_EQ(arena("check pig/pig.cpp").out, fenced_blocks(page, "text").back());
}

TEST_F(SlowExamples, TheGuideToRustRunsAsPrinted) {
  const auto page = contents_of(source_dir / "docs/reference/bots.md");
  write("sore.rs", fenced_blocks(page, "rust").at(0));
  const auto finished = run_script(fenced_blocks(page, "sh").at(2));
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("sore: ok"));
}

TEST_F(Examples, PigFollowsItsRules) {
  const auto rules =
      admission::Catalogue(shipped_dir).load_rules({at("pig/pig.cpp:target=10"), ""});
  sim::Position pig(*rules);
  const auto go = [&](int seat, const std::vector<int>& rolls) {
    for (const int pips : rolls) {
      ASSERT_EQ(pig.to_act(), ARENA_SEAT(seat));
      pig.apply(sim::Moves::of_seat(seat, 1));
      pig.apply_chance(pips - 1);
    }
  };
  go(0, {3, 4});
  EXPECT_EQ(pig.description(ARENA_EVERYONE), "banked 0 and 0, pot 7");
  pig.apply(sim::Moves::of_seat(0, 0));
  go(1, {6, 3, 1});
  go(0, {2});
  EXPECT_THAT(
      (std::array{pig.cell(0).value, pig.cell(1).value, pig.cell(2).value, pig.cell(3).value}),
      ElementsAre(7, 2, 0, 0));
  go(0, {1});
  go(1, {5, 5});
  EXPECT_EQ(pig.to_act(), ARENA_GAME_OVER);
  EXPECT_THAT(pig.scores(), ElementsAre(-1, 1));
}

}  // namespace
}  // namespace arena::test
