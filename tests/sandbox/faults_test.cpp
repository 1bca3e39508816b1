// Faults that need more than a bot of the zoo shows.
#include "support/desk.hpp"

namespace arena::test {
namespace {

using Faults = Desk;

TEST_F(Faults, AHangInAnyCallIsATimeout) {
  for (const auto& [field, when] : {std::pair{".create", "before its first move"},
                                    {".observe", "at move 2"},
                                    {".finish", "after the last move"},
                                    {".destroy", "after the last move"}}) {
    bot("bot.so", "return 0;", "static void spin() { for (;;) {} }",
        field + std::string(" = (void *)spin"));
    EXPECT_THAT(verdict("bot.so"), is_verdict("timeout", when));
  }
}

TEST_F(Faults, WhatGoesWrongWhileLoadingHasItsVerdictToo) {
  for (const auto& [code, expected] : {std::pair{"for (;;) {}", "timeout"},
                                       {"abort();", "crash"},
                                       {"open(\"bot.so\", O_RDONLY);", "forbidden"}}) {
    bot("bot.so", "return 0;",
        "__attribute__((constructor)) static void load(void) {" + std::string(code) + "}");
    EXPECT_THAT(verdict("bot.so --load-time 100ms"), is_verdict(expected, "while loading"));
  }
  bot("bot.so", "return table[5];", "static volatile char table[300 << 20];");
  EXPECT_THAT(verdict("bot.so"), is_verdict("memory", "static data"));
  EXPECT_THAT(verdict("bot.so --memory 1GiB"), is_verdict("ok"));
}

constexpr const char* burn =
    "static void burn(int ms) { for (clock_t end = clock() + ms * 1000; clock() < end;) {} }";

TEST_F(Faults, LoadingIsNotChargedToTheFirstMove) {
  bot("bot.so", "return 0;",
      burn + std::string("__attribute__((constructor)) static void load(void) { burn(300); }"));
  EXPECT_EQ(json("match bot.so fixed --game rps --games 1")["bots"][0]["draws"], 1);
}

TEST_F(Faults, MovesThatAreEachInTimeCanStillUseUpTheGame) {
  bot("bot.so", "burn(10); return 0;", burn);
  EXPECT_THAT(verdict("bot.so --game-time 200ms"),
              is_verdict("timeout", "200ms of CPU time allowed for a game"));
}

TEST_F(Faults, TimeThatABotSleepsIsNotItsCpuTime) {
  bot("bot.so", "if (arena_moves_made(turn) == 1) usleep(300000); return 0;");
  EXPECT_EQ(json("match bot.so fixed --game rps --games 1")["bots"][0]["draws"], 1);
}

TEST_F(Faults, ShortSleepsAddUp) {
  bot("bot.so", "usleep(3000); return 0;");
  const auto mine =
      json("match bot.so fixed --game rps:rounds=3000 --games 1 --game-time 100ms")["bots"][0];
  EXPECT_THAT(mine.dump(), HasSubstr("slept or waited"));
}

using SlowFaults = Desk;

TEST_F(SlowFaults, PassingMessagesDoesNotUseUpTheGameOfATrivialBot) {
  const auto match = json("match fixed random --game rps:rounds=50000 --games 1 --game-time 100ms");
  EXPECT_EQ(column(match["bots"], "forfeits"), Json({0, 0}));
}

TEST_F(Faults, AnExceptionThroughTheCInterfaceIsACrashWithItsMessage) {
  compile_cpp("bot.so", R"(
    #include <arena/bot.h>
    #include <vector>
    static arena_move choose(void*, arena_turn*) { return std::vector<int>().at(3); }
    ARENA_BOT(.games = "rps", .choose = choose))");
  EXPECT_THAT(verdict("bot.so"), is_verdict("crash", "vector::_M_range_check"));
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
  const auto played = run({Words{build_dir / "bin/arena"} +
                           words_of("match random beat-last --game rps:rounds=1000000 --games 1 "
                                    "--memory 4MiB --game-time 10min --json")});
  EXPECT_EQ(column(Json::parse(played.out)["bots"], "forfeits"), Json({0, 0}));
}

}  // namespace
}  // namespace arena::test
