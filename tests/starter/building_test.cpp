// Starters are built by the lines in their own READMEs, with nothing of the arena at hand.
#include <regex>

#include "base/words.hpp"
#include "support/desk.hpp"
#include "support/pages.hpp"

namespace arena::test {
namespace {

class StarterBuild : public Desk {
 protected:
  static constexpr const char* folder = "my böt";

  void start(const std::string& flags) const {
    fs::remove_all(at(folder));
    json(Words{"new", folder} + words_of(flags));
  }

  // The README's compilers then stand for these, and take any warning for an error.
  void use(const std::string& c, const std::string& cpp) const {
    for (const auto& [name, tool] : {std::pair{"cc", c}, {"gcc", c}, {"c++", cpp}, {"g++", cpp}}) {
      const auto wrapper = fs::path("tools") / name;
      write(wrapper, "#!/bin/sh\nPATH=${PATH#*:} exec " + tool +
                         " -Wextra -Wpedantic -Wshadow -Werror \"$@\" -g0\n");
      fs::permissions(at(wrapper), fs::perms::owner_all);
    }
  }

  Finished attempt(const std::string& script) const {
    const auto path = "PATH=" + shell_word(at("tools").string()) + ":$PATH\n";
    return run({{"sh", "-ec", path + script}, at(folder)});
  }
  std::string output_of(const std::string& script) const {
    const auto finished = attempt(script);
    EXPECT_EQ(finished.status, 0) << script << finished.out << finished.err;
    return finished.out;
  }

  std::string printed(const std::string& language, std::size_t block) const {
    return fenced_blocks(contents_of(at(folder) / "README.md"), language).at(block);
  }
  std::string practice_lines() const { return printed("sh", 0); }
  std::string test_lines() const { return printed("sh", 1); }

  void cross_compile() const {
    use("x86_64-w64-mingw32-gcc-posix", "x86_64-w64-mingw32-g++-posix");
    const auto lines = printed("bat", 0);
    output_of(lines.substr(0, lines.find(".\\practice.exe")));
  }

  static auto is_a_table_with(const std::string& opponent) {
    return testing::ContainsRegex("Forfeits.*\n" + opponent + "( +[0-9]+){3} +0 ");
  }
};

TEST_F(StarterBuild, WithGccItPlaysTheAuthorsBot) {
  start("--game rps:rounds=10 --lang cpp");
  auto bot = contents_of(at(folder) / "bot.cpp");
  const std::string strategy = "return turn.random_move();";
  write(fs::path(folder) / "bot.cpp",
        bot.replace(bot.find(strategy), strategy.size(), "return turn.legal()[1];"));
  use("gcc", "g++");
  // Paper beats rock in each of 10 rounds of 20 games.
  EXPECT_THAT(output_of(practice_lines()), testing::ContainsRegex("fixed +20 +0 +0 +0 +200\n"));
}

TEST_F(StarterBuild, WithClangItsTestPassesAndCatchesAnIllegalMove) {
  start("--game connect4 --lang c");
  use("clang", "clang++");
  // The slow part is compiled once, for both bots.
  output_of("c++ -std=c++20 -Wall -I arena-kit -c test.cpp arena-kit/game/connect4.cpp");
  const std::string rest = "cc -Wall -I arena-kit -c bot.c; c++ *.o -o bot_test; ./bot_test";
  EXPECT_EQ(output_of(rest), "All tests passed.\n");
  const auto broken = attempt("sed -i 's/return best;/return 7 + best;/' bot.c; " + rest);
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.out, HasSubstr("FAILED: At its move 1 the bot played"));
}

using SlowStarterBuild = StarterBuild;

TEST_F(SlowStarterBuild, WithMinGwItMakesAWindowsProgram) {
  start("--game ipd --lang c");
  cross_compile();
  EXPECT_THAT(contents_of(at(folder) / "practice.exe"), testing::StartsWith("MZ"));
}

TEST_F(SlowStarterBuild, TheGuidesGoogleTestsPassAndAForfeitFailsOne) {
  const auto guide = contents_of(source_dir / "docs/reference/testing.md");
  const auto commands = fenced_blocks(guide, "sh");
  fs::create_directories(at(folder));
  fs::create_directories(at("tools"));
  fs::create_symlink(program, at("tools/arena"));
  output_of(commands.at(0));
  write(fs::path(folder) / "my_bot/more_tests.cpp", fenced_blocks(guide, "cpp").at(0) + R"(
    TEST_F(MyBot, DISABLED_Forfeits) {
      arena_bot stubborn = *setup.bot;
      stubborn.choose = [](void*, arena_turn*) { return 4; };
      setup.bot = &stubborn;
      EXPECT_EQ(play_script({0}).their_moves.size(), 1U);
    })");
  EXPECT_THAT(output_of(commands.at(1)), HasSubstr("[  PASSED  ] 2 tests"));
  const auto failed = attempt("my_bot/more_tests --gtest_also_run_disabled_tests");
  EXPECT_THAT(failed.out, AllOf(HasSubstr("At its move 2 the bot played 4"),
                                HasSubstr("[  FAILED  ] 1 test"), Not(HasSubstr("Expected"))));
}

TEST_F(SlowStarterBuild, EachGameAndLanguageBuildsWithBothCompilersAndPassesTheCheck) {
  const Words languages = {"c", "cpp", "rust"};
  std::size_t count = 0;
  for (const std::string game : column(json("list")["games"], "name")) {
    for (const bool is_gcc : {true, false}) {
      start("--game " + game + " --lang " + languages[count++ % languages.size()]);
      use(is_gcc ? "gcc" : "clang", is_gcc ? "g++" : "clang++");
      EXPECT_THAT(output_of(is_gcc ? practice_lines() : test_lines()),
                  testing::AnyOf(is_a_table_with("random"), "All tests passed.\n"));
      // What the build has left in the folder does no harm.
      EXPECT_EQ(
          json(Words{"check", std::string("./") + folder, "--game", game})["bots"][0]["verdict"],
          "ok");
    }
  }
}

TEST_F(SlowStarterBuild, TheTestOfAPositionInEachStarterIsOneThatAGoodBotPasses) {
  for (const auto& [game, bot] : {std::pair{"rps", "frequency"},
                                  {"ipd", "tit-for-tat"},
                                  {"nim", "search"},
                                  {"tictactoe", "search"},
                                  {"connect4", "search"}}) {
    start(std::string("--game ") + game);
    fs::copy(shipped_dir / "bots" / (bot + std::string(".so")), at(folder) / "good.so");
    EXPECT_EQ(output_of(R"(sed -i '/^\/\/ static void test_position/,/^\/\/ }/s|^// ||
                                   s/^  test_never_forfeits();/test_position();/' test.cpp
                           c++ -std=c++20 -I arena-kit test.cpp arena-kit/game/*.cpp ./good.so
                           ./a.out)"),
              "All tests passed.\n");
  }
}

TEST_F(SlowStarterBuild, CMakeBuildsBothPrograms) {
  write("own.so", contents_of(shipped_dir / "games/nim.so"));
  for (const char* flags : {"--lang c --game own.so", "--lang cpp", "--lang rust --game nim"}) {
    start(flags);
    EXPECT_THAT(output_of("cmake -S . -B build; cmake --build build; cd build; ctest; ./practice"),
                AllOf(HasSubstr("0 tests failed out of 1"), is_a_table_with("pattern")));
  }
}

TEST_F(SlowStarterBuild, AnOwnGameWorksAsAFolderAFileAndALibrary) {
  json("new ends --rules");
  write("ends/extra.c", "int extra(void) { return 1; }\n");
  json("build ends/ --out ends.so");
  for (const auto& [game, is_portable] :
       {std::pair{"ends/", true}, {"ends/game.cpp", true}, {"ends.so", false}}) {
    start(std::string("--lang c --game ") + game + ":cards=6");
    EXPECT_THAT(output_of(practice_lines()), is_a_table_with("greedy"));
    EXPECT_EQ(contents_of(at(folder) / "README.md").find("MinGW") != std::string::npos,
              is_portable);
    EXPECT_THAT(
        output_of("arena() { " + shell_word(program.string()) + " \"$@\"; }\n" + printed("sh", 2)),
        AllOf(HasSubstr(": ok"), HasSubstr("ends:cards=6")));
  }
}

TEST_F(SlowStarterBuild, TheWindowsProgramPlaysTheSameGamesUnderWine) {
#if !defined(__x86_64__)
  GTEST_SKIP() << "Wine runs a program for x86-64 only on that processor";
#endif
  for (const char* flags :
       {"--lang c --game ipd:noise=0.1", "--lang cpp --game rps", "--lang cpp --game connect4"}) {
    start(flags);
    use("gcc", "g++");
    output_of(practice_lines());
    cross_compile();
    const auto wine = "export WINEDEBUG=-all WINEPREFIX=" + shell_word(at("wine").string()) +
                      "; /usr/lib/wine/wine64 practice.exe --games 2 --log >windows.txt"
                      "; /usr/lib/wine/wineserver -w; tr -d '\\r' <windows.txt";
    EXPECT_THAT(output_of(wine), is_a_table_with("pattern"));
    // The starter for a board game is timed, so its games differ from run to run.
    if (std::string_view(flags).ends_with("connect4")) continue;
    EXPECT_EQ(output_of("tr -d '\\r' <windows.txt"), output_of("./practice --games 2 --log"));
  }
}

TEST_F(SlowStarterBuild, GdbStopsInChoose) {
  start("--lang c --game nim");
  // The README says to leave out the optimisation for a debugger.
  output_of(std::regex_replace(practice_lines(), std::regex(" -O2"), ""));
  EXPECT_THAT(
      output_of("gdb -nx -batch -ex 'break choose' -ex run -ex 'print turn->legal_count' practice"),
      AllOf(HasSubstr("at bot.c:"), HasSubstr("$1 = 3")));
}

}  // namespace
}  // namespace arena::test
