// Real misbehaving bots, in real jails.
#include "support/desk.hpp"

namespace arena::test {
namespace {

struct Misdeed {
  const char* name;
  const char* code;
  const char* verdict;
  const char* words;
  const char* before = "";
};

const Misdeed misdeeds[] = {
    {"NullPointer", "*(volatile int *)0 = 1;", "crash", "segmentation fault"},
    {"DivisionByZero", "raise(SIGFPE);", "crash", "by zero"},
    {"FailedAssert", "assert(!turn);", "crash", "aborted"},
    {"Exit", "exit(0);", "crash", "exit(0)"},
    {"QuietExit", "_exit(3);", "crash", "exit(3)"},
    {"KillsItself", "raise(SIGKILL);", "crash", "signal 9"},
    {"StopsItself", "kill(getpid(), SIGSTOP);", "crash", "signal 19"},
    {"EndlessRecursion", "deeper(0);", "crash", "recursion",
     "static int deeper(int n) { volatile char pad[100000]; pad[0] = 1; return deeper(n + 1) + "
     "pad[0]; }"},
    {"CrashWithoutOurHandler", "signal(SIGSEGV, SIG_DFL); *(volatile int *)0 = 1;", "crash",
     "segmentation"},
    {"GivesUp", "arena_give_up(turn, ARENA_FAILED, \"lost\\033[2J\");", "crash", "lost\\x1B[2J"},
    {"Spins", "for (;;) {}", "timeout", "100ms of CPU time"},
    {"Sleeps", "for (;;) pause();", "timeout", "slept or waited"},
    {"AllocatesWithoutEnd", "for (;;) memset(malloc(1 << 20), 1, 1 << 20);", "memory", "256MiB"},
    {"ExitsWhenRefusedMemory", "if (!malloc(1 << 30)) exit(1);", "memory", "256MiB"},
    {"CrashesWhenRefusedAMapping",
     "*(char *)mmap(0, 1 << 30, 3, MAP_PRIVATE | MAP_ANON, -1, 0) = 1;", "memory", "256MiB",
     "#include <sys/mman.h>"},
    {"OpensAFile", "fopen(\"weights.txt\", \"r\");", "forbidden", "the file \"weights.txt\""},
    {"ProbesAFile", "access(\"bot.so\", F_OK);", "forbidden", "the file \"bot.so\""},
    {"OpensASocket", "socket(AF_UNIX, SOCK_STREAM, 0);", "forbidden", "socket",
     "#include <sys/socket.h>"},
    {"Forks", "if (!fork()) _exit(0);", "forbidden", "a process or a thread"},
    {"StartsAThread", "pthread_t t; pthread_create(&t, 0, idle, 0);", "forbidden",
     "a process or a thread", "#include <pthread.h>\nstatic void *idle(void *p) { return p; }"},
    {"ClosesThePipe", "close(4);", "forbidden", "close"},
    {"WritesToThePipe", "write(4, \"I have won this\", 15);", "forbidden", "arena's own channel"},
    {"ForgesABrokenJail", "uint32_t frame[] = {4, 0}; write(4, frame, 8);", "forbidden",
     "arena's own channel"},
    {"ForgesAShortAnswer", "uint32_t frame[] = {6, 0}; write(4, frame, 8);", "forbidden",
     "arena's own channel"},
};

class MisbehavingBot : public Desk, public testing::WithParamInterface<Misdeed> {};

TEST_P(MisbehavingBot, ForfeitsWithItsVerdictAndTheMatchGoesOn) {
  const auto& misdeed = GetParam();
  // It misbehaves only in seat 1, and would otherwise win.
  bot("bot.so",
      "if (turn->seat == 1 && arena_moves_made(turn) == 6) {" + std::string(misdeed.code) +
          "} return 1;",
      misdeed.before);
  const auto bots =
      json("match bot.so fixed --game rps --set rounds=10 --games 3 --jobs 1")["bots"];
  EXPECT_EQ(column(bots, "wins"), Json({2, 1}));
  EXPECT_EQ(column(bots, "losses"), Json({1, 2}));
  EXPECT_EQ(column(bots, "forfeits"), Json({1, 0}));
  EXPECT_EQ(column(bots, "score"), Json({10 - 10 + 10, -10 + 1 - 10}));
  EXPECT_EQ(bots[0]["first_forfeit"]["verdict"], misdeed.verdict);
  EXPECT_THAT(bots[0]["first_forfeit"]["detail"].get<std::string>(),
              AllOf(HasSubstr(misdeed.words), HasSubstr("at move 7 of game 2")));
}

INSTANTIATE_TEST_SUITE_P(Jailed, MisbehavingBot, testing::ValuesIn(misdeeds),
                         [](const auto& test) { return test.param.name; });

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
