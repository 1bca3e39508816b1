#include "support/desk.hpp"

namespace arena::test {
namespace {

using Check = Desk;

TEST_F(Check, GivesAVerdictForEachBotInOrderAndFailsIfAnyDoes) {
  bot("late.so", "return arena_moves_made(turn) == 999 ? 3 : 0;");
  const auto bots = json("check markov late.so markov --game rps", 1)["bots"];
  EXPECT_EQ(column(bots, "name"), Json({"markov", "late", "markov#2"}));
  EXPECT_EQ(column(bots, "verdict"), Json({"ok", "illegal-move", "ok"}));
  EXPECT_THAT(
      arena("check late.so --game rps").out,
      AllOf(testing::StartsWith("late: illegal-move\n  It played 3"), HasSubstr("at move 1,000")));
}

TEST_F(Check, TriesBothSeatsAndOpponentsThatRepeatThemselves) {
  for (const char* condition : {"turn->seat == 1", "same == 40 && arena_their_move(turn, 0) == 0",
                                "same == 40 && arena_their_move(turn, 0) == 2"}) {
    bot("bot.so",
        "int same = 0; while (same < 40 && arena_their_move(turn, same) == arena_their_move(turn, "
        "0)) ++same;"
        "return " +
            std::string(condition) + " ? -1 : 0;");
    EXPECT_THAT(verdict("bot.so"), is_verdict("illegal-move")) << condition;
  }
}

TEST_F(Check, CatchesMovesThatDependOnTheClockTheSystemOrTheHeap) {
  for (const char* choose :
       {"if (!arena_moves_made(turn)) srand(time(0)); return rand() % 3;",
        "return arena_moves_made(turn) == 49 ? time(0) % 3 : 0;",
        "struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); return t.tv_sec / 60 % 3;",
        "unsigned bits; getentropy(&bits, 4); return bits % 3;",
        "return getpid() >> arena_moves_made(turn) % 20 & 1;",
        "return (uintptr_t)&self >> arena_moves_made(turn) & 1;",
        "return ((unsigned char *)malloc(5000))[4000] % 3;",
        "int *p = malloc(40), n = p[8] & 3; free(p); return n % 3;"}) {
    bot("bot.so", choose);
    EXPECT_THAT(verdict("bot.so --determinism require"),
                is_verdict("nondeterministic", "Likely cause"))
        << choose;
  }
}

TEST_F(Check, ABotsOwnNamesMayBeThoseOfTheCLibrary) {
  compile("bot.so", R"(
    #include <arena/bot.h>
    int step, error, time, y1;
    int advance(int move) { return move + 1; }
    int random(int bound) { return bound - 2; }
    static arena_move choose(void *self, arena_turn *turn) {
      step = error = time = y1 = advance(random(2));
      return step;
    }
    ARENA_BOT(.games = "rps", .choose = choose))");
  EXPECT_EQ(json("match bot.so fixed --game rps --games 1")["bots"][0]["score"], 1000);
}

using SlowCheck = Check;

TEST_F(SlowCheck, DirtyingTheHeapDoesNotCostABotItsTime) {
  bot("bot.so", "char *block = malloc(100 << 20); *block = 0; free(block); return 0;");
  EXPECT_THAT(verdict("bot.so --game-time 200ms"), is_verdict("ok"));
}

TEST_F(Check, ReadingTheClockForALogLineIsNoOffence) {
  bot("bot.so", "time_t now = time(0); perror(ctime(&now)); printf(\"%ld\", clock()); return 0;");
  EXPECT_THAT(verdict("bot.so"), is_verdict("ok"));
}

TEST_F(Check, ABotForAnotherGameIsIncompatible) {
  const auto found = json("check markov --game nim", 1)["bots"][0];
  EXPECT_EQ(found["verdict"], "incompatible");
  EXPECT_THAT(found["detail"].get<std::string>(),
              HasSubstr("It plays \"rps\", and the game is nim"));
}

TEST_F(Check, ALibraryThatIsNoBotSaysWhatIsMissing) {
  compile("plain.so", "int choose(void) { return 0; }");
  EXPECT_THAT(verdict("plain.so"), is_verdict("unloadable", "ARENA_BOT"));
  EXPECT_THAT(verdict(shipped_dir / "games/nim.so"), is_verdict("unloadable", "a game, not a bot"));
  bot("bot.so", "return arena_moves_made(turn) > 5000 ? think() : 0;", "int think(void);");
  EXPECT_THAT(verdict("bot.so"), is_verdict("unloadable", "undefined symbol: think"));
}

TEST_F(Check, ALibraryThatABotNeedsIsRefusedByName) {
  compile("libbrain.so", "int think(void) { return 0; }");
  compile("bot.so", R"(
    #include <arena/bot.h>
    int think(void);
    static arena_move choose(void *self, arena_turn *turn) { return think(); }
    ARENA_BOT(.games = "*", .choose = choose))",
          {"-L.", "-lbrain", "-Wl,-rpath," + at(".").string()});
  EXPECT_THAT(verdict("bot.so"), is_verdict("unloadable", "needs the library libbrain.so"));
}

}  // namespace
}  // namespace arena::test
