// Faults that need more than a bot of the zoo shows.
#include <random>

#include "support/zoo.hpp"

namespace arena::test {
namespace {

using Faults = Desk;

TEST_F(Faults, StaticDataCountsTowardsTheMemoryLimit) {
  EXPECT_THAT(verdict(bad_bot("huge_static_table") + " --memory 1GiB"), is_verdict("ok"));
}

using SlowFaults = Faults;

TEST_F(SlowFaults, TheSourceLineIsFoundHoweverTheBotWasBuilt) {
  write("bot.cpp", R"(#include <arena/bot.hpp>
    #include <vector>
    namespace mine { struct Bot {
      std::vector<int> counts;
      int count(int move) { return counts[move] % 3; }
      int choose(arena::Turn& turn) {
        return 2 - count(turn.seat());
      }
    }; }
    ARENA_BOT_CLASS(mine::Bot, "rps"))");
  for (const char* compiler : {"g++ -g", "g++ -O2 -gdwarf-4 -gz", "clang++ -O2 -g"}) {
    const Words line = {"-std=c++17", "-shared",     "-fPIC", "-I",
                        sdk_dir,      at("bot.cpp"), "-o",    "bot.so"};
    ASSERT_EQ(run({words_of(compiler) + line, at(".")}).status, 0);
    EXPECT_THAT(
        verdict("bot.so"),
        is_verdict("crash", "It was at bot.cpp:5 in count, called from bot.cpp:7 in choose.\n"))
        << compiler;
  }
}

TEST_F(Faults, WithoutDebugInformationTheVerdictSaysHowToGetTheLine) {
  bot("bot.so", "return *(volatile int *)0;");
  EXPECT_THAT(verdict("bot.so"), is_verdict("crash", "Compile it with -g"));
}

TEST_F(Faults, DamagedDebugInformationCostsOnlyTheLine) {
  const auto library = bad_bot("null_pointer");
  std::mt19937 dice(1);
  for (const std::string section : {".debug_info", ".debug_abbrev", ".debug_line"}) {
    ASSERT_EQ(run({{"objcopy", "--dump-section", section + "=part", library, "unused.so"}, at(".")})
                  .status,
              0);
    auto bytes = contents_of(at("part"));
    for (int round = 0; round < 4; ++round) {
      for (int more = 0; more < 8; ++more) bytes[dice() % bytes.size()] = static_cast<char>(dice());
      write("part", bytes);
      run({{"objcopy", "--update-section", section + "=part", library, "bot.so"}, at(".")});
      EXPECT_THAT(verdict("bot.so"), is_verdict("crash", "null pointer"));
    }
  }
}

TEST_F(Faults, ABotThatSpoilsWhatItWasHandedHurtsNobodyElse) {
  bot("bot.so", R"(
    ((arena_move *)turn->legal)[0] = 99;
    if (arena_moves_made(turn)) *(arena_move *)turn->history[1 - turn->seat].moves = 77;
    return arena_moves_made(turn) == 9 ? FIRST : 1;)");
  const auto bots = json("match bot.so fixed --game rps --games 2")["bots"];
  EXPECT_EQ(column(bots, "forfeits"), Json({2, 0}));
  EXPECT_THAT(bots[0]["first_forfeit"]["detail"].get<std::string>(), HasSubstr("played 99"));
}

TEST(SlowMemory, OfAWorkerDoesNotGrowWithTheGame) {
  // Two million moves of history would not fit in 4 MiB.
  const auto played =
      run({Words{program} + words_of("match random beat-last --game rps:rounds=1000000 --games 1 "
                                     "--memory 4MiB --game-time 10min --json")});
  EXPECT_EQ(column(Json::parse(played.out)["bots"], "forfeits"), Json({0, 0}));
}

}  // namespace
}  // namespace arena::test
