#include "support/desk.hpp"

namespace arena::test {
namespace {

const Words strict = words_of("-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror");

class HeadersAlone : public Desk, public testing::WithParamInterface<const char*> {};

TEST_P(HeadersAlone, CompileWithoutAWarning) {
  const auto compiler = words_of(GetParam());
  int compiled = 0;
  for (const auto& header : fs::directory_iterator(sdk_dir / "arena")) {
    if (header.is_directory()) continue;  // the kit has tests of its own
    if (compiler[1] == "-xc" && header.path().extension() != ".h") continue;
    write("user", "#include <arena/" + header.path().filename().string() + ">\nint user;\n");
    const auto built = run({compiler + strict + Words{"-fsyntax-only", "-I", sdk_dir, at("user")}});
    EXPECT_EQ(built.status, 0) << built.err;
    ++compiled;
  }
  EXPECT_GE(compiled, 5);
}

INSTANTIATE_TEST_SUITE_P(Sdk, HeadersAlone,
                         testing::Values("gcc -xc -std=c99", "clang -xc -std=c99",
                                         "g++ -xc++ -std=c++17", "g++ -xc++ -std=c++20",
                                         "clang++ -xc++ -std=c++20",
                                         "g++ -xc++ -std=c++17 -fno-exceptions -fno-rtti"));

using Abi = Desk;

constexpr const char* smallest_bot = R"(
#include <arena/bot.h>
typedef struct { int wins; } memory;
static arena_move choose(void *self, arena_turn *turn) {
    (void)self;
    if (arena_moves_made(turn) > 0) return (arena_their_move(turn, 0) + 1) % 3;
    return arena_legal_move(turn, arena_random_below(turn, arena_legal_count(turn)));
}
ARENA_BOT(.games = "rps", .state_size = sizeof(memory), .choose = choose)
)";

TEST_F(Abi, OneSourceIsTheSameBotAsC99AndAsCpp20) {
  compile("c/bot.so", smallest_bot, words_of("-std=c99 -Wall -Wextra -Wpedantic -Werror"));
  compile_cpp("cpp/bot.so", smallest_bot, words_of("-Wall -Wextra -Wpedantic -Werror"));
  const auto in_c = json("match c/bot.so fixed --game rps --games 2 --seed 1");
  EXPECT_GE(in_c["bots"][0]["rounds"]["won"], 2 * 999);
  EXPECT_EQ(json("match cpp/bot.so fixed --game rps --games 2 --seed 1"), in_c);
}

TEST_F(Abi, EachShippedPluginExportsOneSymbol) {
  int plugins = 0;
  for (const std::string kind : {"game", "bot"}) {
    for (const auto& file : fs::directory_iterator(shipped_dir / (kind + "s"))) {
      const auto symbols =
          run({{"nm", "-D", "--defined-only", "--format=just-symbols", file.path()}});
      EXPECT_EQ(symbols.out, "arena_" + kind + "_entry\n") << file;
      ++plugins;
    }
  }
  EXPECT_GE(plugins, 12);
}

// Written without the SDK, as another release's headers would lay it out. Its table is followed by
// pointers that would crash if they were called.
std::string bot_of_another_release(int major, int size) {
  return R"(
    #include <stdint.h>
    static int32_t paper(void *self, void *turn) { return 1; }
    static struct { uint32_t magic, major, size, reserved; const char *games; uint64_t state_size;
                    void *choose; uintptr_t more[40]; } table = {0x544F4241, )" +
         std::to_string(major) + "," + std::to_string(size) + R"(, 0, "rps", 0, paper};
    const void *arena_bot_entry(void) {
      for (int at = table.size < 104 ? 0 : 8; at < 40; ++at) table.more[at] = 8;
      return &table;
    })";
}

TEST_F(Abi, ABotWithASmallerOrLargerTablePlays) {
  for (const int size : {40, 360}) {
    compile("bot.so", bot_of_another_release(1, size));
    EXPECT_EQ(json("match bot.so fixed --game rps --games 2")["bots"][0]["score"], 2000) << size;
  }
}

TEST_F(Abi, ATableTooSmallToHoldChooseIsIncompatible) {
  compile("bot.so", bot_of_another_release(1, 36));
  EXPECT_THAT(verdict("bot.so"), is_verdict("incompatible", "no choose function"));
}

TEST_F(Abi, ABotOfAnUnknownMajorIsRefusedWithBothVersions) {
  compile("bot.so", bot_of_another_release(7, 104));
  EXPECT_THAT(verdict("bot.so"), AllOf(is_verdict("incompatible", "built for ABI version 7"),
                                       HasSubstr("this arena has ABI version 1")));
}

// The shipped nim, behind a table that `change` alters.
std::string nim_of_another_release(const std::string& change) {
  return "#define arena_game_entry real_entry\n#include \"" +
         (source_dir / "plugins/games/nim.cpp").string() + R"("
    #undef arena_game_entry
    extern "C" const void* arena_game_entry() {
      static struct { arena_game game; std::uintptr_t more[4]; } table{*real_entry(), {8, 8, 8, 8}};
      auto& prefix = table.game.prefix;
      )" +
         change + "; return &table; }";
}

TEST_F(Abi, AGameWithASmallerOrLargerTablePlaysAndOneOfAnUnknownMajorIsRefused) {
  const auto shipped = json("match random fixed --game nim --seed 1");
  const std::string line = "match random fixed --game ./nim.so --seed 1";
  compile_cpp("nim.so", nim_of_another_release("prefix.size = sizeof table"));
  EXPECT_EQ(json(line), shipped);
  compile_cpp("nim.so", nim_of_another_release("prefix.size = offsetof(arena_game, extension); "
                                               "memset(&table.game.extension, 8, 8)"));
  EXPECT_EQ(json(line), shipped);
  compile_cpp("nim.so", nim_of_another_release("prefix.major = 2"));
  EXPECT_THAT(refusal(line), AllOf(HasSubstr("ABI version 2"), HasSubstr("ABI version 1")));
}

TEST_F(Abi, CallsComeInOrderOnAZeroedAlignedState) {
  bot("bot.so",
      "state *s = self; assert(s->created && s->seen == arena_moves_made(turn)); return 1;", R"(
    typedef struct { int created, seen, finished; } state;
    static void create(void *self, arena_turn *turn) {
      state *s = self;
      assert((uintptr_t)self % 64 == 0 && !s->created && !s->seen && !s->finished);
      assert(!strcmp(turn->game, "rps") && arena_integer(turn->game_settings, "rounds") == 50);
      assert(turn->work_budget == 10000 && !turn->rules && !turn->extension(turn, "none/1"));
      assert(arena_my_move(turn, 0) == ARENA_NO_MOVE && arena_their_move(turn, 0) == ARENA_NO_MOVE);
      s->created = 1;
    }
    static void observe(void *self, arena_turn *turn, const arena_move *moves) {
      assert(moves[turn->seat] == 1 && moves[1 - turn->seat] == 0 && arena_their_move(turn, 0) == 0);
      ((state *)self)->seen++;
    }
    static void finish(void *self, arena_turn *turn, const arena_outcome *outcome) {
      assert(outcome->result == ARENA_WIN && outcome->scores[turn->seat] == 50);
      ((state *)self)->finished = ((state *)self)->seen == 50;
    }
    static void destroy(void *self, arena_turn *turn) { assert(((state *)self)->finished); })",
      ".state_size = sizeof(state), .create = create, .observe = observe, .finish = finish, "
      ".destroy = destroy");
  const auto mine = json("match bot.so fixed --game rps --set rounds=50 --games 4")["bots"][0];
  EXPECT_EQ(mine["score"], 200) << mine;
}

using SlowAbi = Abi;

TEST_F(SlowAbi, HistoryReachesBack65536MovesAndGivesNoMoveBeyondWhatExists) {
  bot("bot.so", R"(
    int64_t made = arena_moves_made(turn), back = made > 65536 ? 65535 : made - 1;
    assert(arena_their_move(turn, made) == ARENA_NO_MOVE && arena_my_move(turn, -1) == ARENA_NO_MOVE);
    assert(!made || arena_their_move(turn, back) == (made - 1 - back) % 3);
    assert(!made || arena_my_move(turn, back) == (made - back) % 3);
    return (made + 1) % 3;)");
  const auto mine = json("match bot.so pattern --game rps --set rounds=66000 --games 1")["bots"][0];
  EXPECT_EQ(mine["score"], 66000) << mine;
}

TEST_F(Abi, HistoryHoldsMovesOfAnySize) {
  bot("bot.so", R"(
    for (int64_t back = 0, made = arena_moves_made(turn); back < made; ++back) {
      assert(arena_my_move(turn, back) == 300 - (made - 1 - back) && arena_their_move(turn, back) == 256);
    }
    return 300 - arena_moves_made(turn);)");
  const auto match =
      json("match bot.so fixed:move=256 --game rps:rounds=90,gestures=301 --games 2");
  EXPECT_EQ(match["bots"][0]["forfeits"], 0) << match;
}

TEST_F(Abi, AnOpenGameHandsABotItsOwnCopyOfTheRulesAndThePosition) {
  // Perfect nim, found by trying each move on a copy; then it spoils what it was handed.
  bot("bot.so", R"(
    _Alignas(16) char copy[256];
    arena_move best = FIRST;
    for (int index = 0; index < arena_legal_count(turn); ++index) {
      arena_move moves[2] = {ARENA_NO_MOVE, ARENA_NO_MOVE};
      arena_cell pile = {sizeof pile};
      memcpy(copy, turn->view, turn->view_size);
      moves[turn->seat] = arena_legal_move(turn, index);
      turn->rules->apply(copy, moves);
      turn->rules->cell(copy, 0, 0, &pile);
      assert(pile.value == arena_board_cell(turn, 0, 0).value - moves[turn->seat]);
      if (pile.value % 4 == 1) best = moves[turn->seat];
    }
    memset(turn->view, 0xFF, turn->view_size);
    return best;)");
  // From 102 coins the first player wins, and a random one throws that away.
  EXPECT_EQ(json("match bot.so random --game nim:coins=102 --seed 1")["bots"][0]["wins"], 20);
}

}  // namespace
}  // namespace arena::test
