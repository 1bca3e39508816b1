// The check leads a bot into the positions that a contest will, and explains what goes wrong.
#include "base/words.hpp"
#include "support/class_desk.hpp"
#include "support/thinker.hpp"

namespace arena::test {
namespace {

// A Connect Four bot that looks four moves ahead. `value` is 1 if it will win and -1 if it will
// lose, and `discs` counts the board.
std::string searcher(const std::string& bug) {
  return R"(#include <arena/bot.h>
    #include <string.h>
    static int value_of(arena_turn *turn, const void *before, int seat, arena_move move, int depth) {
      _Alignas(16) char state[turn->view_size];
      arena_move moves[7] = {-1, -1};
      arena_score scores[2];
      moves[seat] = move;
      const arena_seats next = turn->rules->apply(memcpy(state, before, sizeof state), moves);
      turn->rules->scores(state, scores);
      if (next == ARENA_GAME_OVER || depth == 1) return scores[seat];
      int reply = -1;
      for (int i = turn->rules->legal_moves(state, !seat, moves); i-- > 0 && reply < 1;) {
        const int value = value_of(turn, state, !seat, moves[i], depth - 1);
        if (value > reply) reply = value;
      }
      return -reply;
    }
    static arena_move choose(void *self, arena_turn *turn) {
      int value = -2, best = 0, discs = 0;
      for (int i = 0; i < 42; ++i) discs += arena_board_cell(turn, i / 7, i % 7).seat >= 0;
      for (int i = 0; i < 7; ++i) {
        const int move = "3241506"[i] - '0';
        const int found = arena_is_legal(turn, move) ? value_of(turn, turn->view, turn->seat, move, 4) : -2;
        if (found > value) value = found, best = move;
      }
      return )" +
         bug + R"( ? -1 : best;
    }
    ARENA_BOT(.games = "connect4", .choose = choose))";
}

// Both seats drive at once on a board of 12 by 12, and nobody sees it. A random driver lasts about
// four moves.
constexpr const char* light_cycles = R"(#include <arena/game.h>
  typedef struct { char wall[14][14]; int row[2], column[2], dead[2]; } board;
  static const char *measure(const arena_settings *settings, arena_shape *shape) {
    shape->seats = 2; shape->state_size = sizeof(board); shape->max_turns = 144; shape->move_count = 4;
    return 0;
  }
  static void start(void *state, const arena_settings *settings) {
    board *b = state;
    for (int i = 0; i < 14; ++i) b->wall[0][i] = b->wall[13][i] = b->wall[i][0] = b->wall[i][13] = 1;
    for (int seat = 0; seat < 2; ++seat) b->wall[b->row[seat] = 1 + 6 * seat][b->column[seat] = 1] = 1;
  }
  static arena_seats to_act(const void *state) { const board *b = state; return b->dead[0] || b->dead[1] ? 0 : 3; }
  static int32_t legal(const void *state, int32_t seat, arena_move *moves) {
    for (int move = 0; move < 4; ++move) moves[move] = move;
    return 4;
  }
  static arena_seats apply(void *state, arena_move *moves) {
    board *b = state;
    for (int seat = 0; seat < 2; ++seat) {
      b->row[seat] += (moves[seat] == 2) - (moves[seat] == 0);
      b->column[seat] += (moves[seat] == 1) - (moves[seat] == 3);
      b->dead[seat] = b->wall[b->row[seat]][b->column[seat]]++;
    }
    return to_act(b);
  }
  static void scores(const void *state, arena_score *scores) {
    const board *b = state;
    scores[0] = -b->dead[0]; scores[1] = -b->dead[1];
  }
  static void forfeit(const void *state, arena_seats offenders, arena_score *scores) {
    scores[0] = -(offenders & 1); scores[1] = -(offenders >> 1);
  }
  ARENA_GAME(.name = "cycles", .measure = measure, .start = start, .to_act = to_act, .legal_moves = legal,
             .apply = apply, .scores = scores, .forfeit = forfeit))";

class CheckCoverage : public ClassDesk {
 protected:
  std::string verdict_in(const std::string& game) const {
    return Json::parse(
        arena(words_of("check --json bot.so --game " + game)).out)["bots"][0]["verdict"];
  }
};

TEST_F(CheckCoverage, ASearchingBotMeetsLostAndWonPositionsAndAFullBoard) {
  for (const std::string bug : {"value < 0", "value > 0", "discs >= 40", "0"}) {
    compile("bot.so", searcher(bug), {"-O1"});
    EXPECT_EQ(verdict_in("connect4"), bug == "0" ? "ok" : "illegal-move") << bug;
  }
}

TEST_F(CheckCoverage, AGameWithSecretsInWhichRandomMovesDieEarlyGetsLong) {
  compile("cycles.so", light_cycles);
  // It sweeps its rows from side to side.
  const std::string sweep =
      "const int n = arena_moves_made(turn); if (n == LAST) abort();"
      "return n % 12 == 11 ? 2 : n / 12 % 2 ? 3 : 1;";
  bot("bot.so", sweep, "#define LAST 25");
  EXPECT_EQ(verdict_in("./cycles.so"), "crash");
  bot("bot.so", sweep, "#define LAST 999");
  EXPECT_EQ(verdict_in("./cycles.so"), "ok");
}

TEST_F(CheckCoverage, InAGameOfRoundsARandomBotFallsFarBehindAndGetsFarAhead) {
  for (const std::string lead : {"-40", "40"}) {
    bot("bot.so",
        "static int lead; if (arena_moves_made(turn)) lead += (arena_my_move(turn, 0) - "
        "arena_their_move(turn, 0) + 4) % 3 - 1;"
        "return lead == " +
            lead + " ? -1 : arena_random_below(turn, 3);");
    EXPECT_EQ(verdict_in("rps:rounds=50"), "illegal-move") << lead;
  }
}

TEST_F(CheckCoverage, ATimedBotMeetsLatePositionsAndIsNotBlamedForBeingHurried) {
  const std::string flags = "connect4 --move-time 20ms";
  compile_cpp("bot.so", thinker(until_90_percent, "if (turn.moves_made() == 16) abort();"),
              {"-O1"});
  EXPECT_EQ(verdict_in(flags), "crash");
  // It needs about 5 ms for its first result, which it always has at the true speed.
  bot("bot.so", R"(
    int best = -1;
    for (clock_t end = clock() + 40000; ; best = FIRST) {
      for (volatile int n = 0; n < work; ++n) {}
      if (clock() > end) return best;
    })",
      "static const int work = 3000000;");
  EXPECT_EQ(verdict_in("tictactoe --move-time 200ms"), "ok");
}

TEST_F(CheckCoverage, ProgressGrowsWithinOneBotsCheck) {
  compile_cpp("bot.so", thinker(until_90_percent), {"-O1"});
  auto check = command(words_of("check bot.so --game connect4 --move-time 20ms"));
  check.on_terminal = true;
  const auto shown = run(check).out;
  std::vector<int> percents;
  for (auto at = shown.find("Checking"); at != shown.npos; at = shown.find("Checking", at + 1))
    percents.push_back(std::stoi(shown.substr(shown.find(']', at) + 1)));
  EXPECT_TRUE(std::ranges::is_sorted(percents));
  EXPECT_GE(std::set(percents.begin(), percents.end()).size(), 5U);
  EXPECT_EQ(percents.back(), 100);
}

using Verdicts = ClassDesk;

TEST_F(Verdicts, MemoryGetsItsMeasurementAndItsLimit) {
  bot("bot.so", "*(char *)malloc(25 << 20) = 0; return 0;");
  EXPECT_THAT(
      verdict("bot.so --memory 64MiB"),
      testing::ContainsRegex(
          "the limit is 64MiB. It had used up to 50..MiB, and was then refused 26,214,400 bytes"));
  bot("bot.so", "return table[turn->seat];", "char table[90 << 20];");
  EXPECT_THAT(verdict("bot.so --memory 64MiB"),
              is_verdict("memory", "take 90.0MiB, and the limit is 64MiB"));
}

TEST_F(Verdicts, AdviceIsInTheBotsOwnLanguage) {
  compile_cpp("class.so", thinker("false", "return -1;"));
  EXPECT_THAT(verdict("class.so"), AllOf(HasSubstr("turn.legal()"), Not(HasSubstr("arena_legal"))));
  compile_cpp("class.so", thinker("turn.moves_made() && ++count", "asm(\"\" :: \"r\"(count));"),
              {"-s"});
  EXPECT_THAT(verdict("class.so --move-time 10ms"),
              AllOf(HasSubstr("turn.time_left()"), Not(HasSubstr("arena_time"))));
  bot("plain.so", "return -1;");
  EXPECT_THAT(verdict("plain.so"),
              AllOf(HasSubstr("arena_legal_move(turn"), Not(HasSubstr("turn.legal"))));
}

TEST_F(Verdicts, AFailedCheckShowsTheCompilersWarning) {
  write("mine.c", source_playing("7 + 0 * forgets()", "static int forgets(void) { }"));
  EXPECT_THAT(verdict("mine.c"), is_verdict("illegal-move", "-Wreturn-type"));
}

TEST_F(Verdicts, NondeterminismNamesTheMoveAndBothChoices) {
  bot("bot.so", "return arena_moves_made(turn) == 4 && *(char *)malloc(3000) ? 2 : 0;");
  EXPECT_THAT(verdict("bot.so"),
              testing::ContainsRegex(
                  "At move 5 it chose [a-z]+ the first time, and [a-z]+ the second time"));
}

TEST_F(Verdicts, AQuickBotsSlowestGameIsMoreThanItsSlowestMove) {
  bot("bot.so", "for (volatile int n = arena_random_below(turn, 9000); n > 0; --n) {} return 0;");
  const auto words = words_of(verdict("bot.so --set rounds=1000"));
  const auto time_after = [&](const std::string& word) {
    return std::stod(*(std::ranges::search(words, Words{"slowest", word}).end()));
  };
  EXPECT_GT(time_after("game"), time_after("move"));
}

TEST_F(Verdicts, AForfeitAfterAPassedCheckIsAtTheTopOfTheFeedback) {
  // Only a classmate opens with these moves.
  write("entries/ann.c",
        source_playing("provoked(turn) ? -1 : 1",
                       "#include <arena/bot.h>\nstatic int provoked(arena_turn *turn) { int n = 0;"
                       "while (n < 8 && arena_their_move(turn, n) == \"10201102\"[n] - '0') ++n; "
                       "return n == 8; }"));
  write("entries/bob.c", source_playing("\"201102010\"[arena_moves_made(turn)] - '0'"));
  configure("'fixed'");
  json("run --games 2 --out class.db");
  write("roster.csv", "id,mark\nann,\nbob,\n");
  const auto marks = graded()["marks"];
  const auto top_of = [&](int row) {
    return split(contents_of(at(marks[row]["feedback"].get<std::string>())), '\n').at(2);
  };
  EXPECT_EQ(top_of(0),
            "Your bot passed the check, but then forfeited 2 of its 4 games. The first forfeit: "
            "illegal-move");
  EXPECT_THAT(top_of(1), testing::StartsWith("For"));
}

}  // namespace
}  // namespace arena::test
