#include <csignal>

#include "features/debug/record_reading.hpp"
#include "support/lost_game.hpp"
#include "support/zoo.hpp"

namespace arena::test {
namespace {

class Debug : public LostGame {
 protected:
  // Of the zoo's bot, which fails at move 21 of the second seat.
  Finished retrace_misdeed(const std::string& name, const std::string& flags = "") const {
    record_match(bad_bot(name) + " random --game rps --set rounds=30 " + flags, name);
    return arena({"debug", bad_bot(name), "lost.txt"});
  }
};

TEST_F(Debug, HouseBotsRepeatTheirMovesInEachGameAndSeat) {
  for (const auto& [bot, game] :
       std::vector<std::array<std::string, 2>>{{"markov", "rps:rounds=40"},
                                               {"generous-tit-for-tat", "ipd:noise=0.2,rounds=40"},
                                               {"mcts", "connect4:opening=3"},
                                               {"search", "nim"},
                                               {"heuristic", "tictactoe:opening=1"}}) {
    record_match(bot + " random --work-budget 30 --move-time 5s --game " + game, bot + " 1");
    write("second.txt", exported("m.db record " + bot + " 2"));
    for (const std::string file : {"lost.txt", "second.txt"}) {
      const auto retraced = json({"debug", bot, file});
      EXPECT_EQ(retraced["same_moves"],
                std::ranges::count(words_of(contents_of(at(file))), "chose"));
      EXPECT_GT(retraced["same_moves"], 0) << game;
    }
  }
}

// All that it is given goes into its moves, and it has a global with a name of the C library's.
TEST_F(Debug, TheBotIsGivenWhatItHadInTheContest) {
  bot("mine.so",
      "step += rand() % 97 + arena_random_below(turn, 97) + turn->work_budget + turn->seat + "
      "arena_integer(turn->settings, \"lag\") + arena_their_move(turn, 1) + 1; return step % 3;",
      "unsigned step;\n"
      "static const arena_parameter lag[] = {{\"lag\", ARENA_INTEGER, \"0\", \"\", 0, 9}};\n"
      "static void see(void *s, arena_turn *t, const arena_move *moves) { step += moves[0]; }\n"
      "static void end(void *s, arena_turn *t, const arena_outcome *o) {"
      "  printf(\"told %d %d\", (int)o->scores[0], arena_is_logged(t)); }",
      ".observe = see, .finish = end, .parameters = lag, .parameter_count = 1");
  record_match("mine.so:lag=1 random --game rps --set rounds=50 --work-budget 5", "mine:lag=1 2");
  const auto retraced = arena("debug mine.so lost.txt");
  EXPECT_EQ(retraced.status, 0);
  EXPECT_THAT(retraced.out, AllOf(HasSubstr("Seat 1 of rps:rounds=50"),
                                  HasSubstr("It repeats 50 recorded moves.")));
  EXPECT_THAT(retraced.err,
              AllOf(HasSubstr("told " + json("export m.db games")[1]["first_score"].dump() + " 1"),
                    HasSubstr("Compile it with -g")));
  EXPECT_EQ(json("debug mine.so:lag=2 lost.txt", 1)["difference"]["number"], 1);
  EXPECT_THAT(arena("debug random lost.txt").err,
              HasSubstr("no longer has the record's parameter"));
}

TEST_F(Debug, NamesTheFirstMoveThatDiffers) {
  record_match("fixed:move=rock fixed:move=paper --game rps --set rounds=9", "fixed:move=rock");
  bot("changed.so", "return arena_moves_made(turn) < 6 ? 0 : 2;");
  EXPECT_THAT(arena("debug changed.so lost.txt").out,
              AllOf(HasSubstr("Recorded: a loss after 9 moves, -9 to 9."),
                    HasSubstr("At move 7 it plays scissors, and the record has rock.")));
  EXPECT_EQ(json("debug changed.so lost.txt", 1)["difference"],
            Json({{"number", 7}, {"recorded", 0}, {"move", 2}}));
}

TEST_F(Debug, ACrashEndsItByItsOwnSignalAndSaysWhen) {
  if (std::getenv("ARENA_PROGRAM") != nullptr) GTEST_SKIP() << "a sanitizer takes the signals";
  for (const auto& [name, status] : std::map<std::string, int>{{"null_pointer", 128 + SIGSEGV},
                                                               {"endless_recursion", 128 + SIGSEGV},
                                                               {"failed_assert", 128 + SIGABRT},
                                                               {"exit", 1}}) {
    const auto retraced = retrace_misdeed(name);
    EXPECT_EQ(retraced.status, status) << name;
    EXPECT_THAT(retraced.out, HasSubstr("Recorded: a forfeit (crash) at move 21."));
    EXPECT_THAT(retraced.err, testing::ContainsRegex("Now: it .* at move 21"));
  }
}

TEST_F(Debug, AnIllegalMoveIsShownAndThenItsMending) {
  const auto retraced = retrace_misdeed("one_past_the_last");
  EXPECT_EQ(retraced.status, 1);
  EXPECT_THAT(retraced.out, AllOf(HasSubstr("Now: illegal-move"), HasSubstr("It played 3, and"),
                                  HasSubstr("This happened at move 21.")));
  const auto mended = json("debug fixed:move=paper lost.txt");
  EXPECT_EQ(mended["recorded_verdict"], "illegal-move");
  EXPECT_THAT(mended["detail"], HasSubstr("At move 21 it plays paper, which is legal."));
}

TEST_F(Debug, ASlowMoveRunsToItsEndAndIsNamed) {
  bot("slow.so",
      "clock_t end = clock() + CLOCKS_PER_SEC * 2 / 5;"
      "while (arena_moves_made(turn) == 4 && turn->seat == 1 && clock() < end) {} return 0;");
  record_match("slow.so random --game rps --set rounds=9 --move-time 30ms", "slow");
  const auto retraced = json("debug slow.so lost.txt", 1);
  EXPECT_EQ(retraced["verdict"], "timeout");
  EXPECT_THAT(retraced["detail"], HasSubstr("for move 5, and the limit is 30ms"));
  EXPECT_GT(retraced["slowest_move"], 0.3);
}

TEST_F(Debug, TheMemoryLimitHolds) {
  if (std::getenv("ARENA_PROGRAM") != nullptr) GTEST_SKIP() << "a sanitizer has its own allocator";
  compile_cpp("greedy.so", R"(
    #include <arena/bot.hpp>
    #include <list>
    struct Greedy {
      std::list<int> kept;
      arena::Move choose(arena::Turn&) { for (int n = 0; n < 1000000; ++n) kept.push_back(n); return 0; }
    };
    ARENA_BOT_CLASS(Greedy, "rps"))");
  record_match("greedy.so random --game rps --set rounds=3 --memory 8MiB --move-time 5s", "greedy");
  const auto retraced = json("debug greedy.so lost.txt", 1);
  EXPECT_EQ(retraced["recorded_verdict"], "memory");
  EXPECT_EQ(retraced["verdict"], "memory");
}

TEST_F(Debug, AFaultOutsideOfAMoveHappensAgain) {
  const std::string fail = "arena_give_up(turn, ARENA_FAILED, \"oops\"); }";
  for (const auto& [field, more, when] : std::vector<std::array<std::string, 3>>{
           {"create", "", "while it was created"},
           {"observe", ", const arena_move *moves", "while it observed a turn before move 2"},
           {"finish", ", const arena_outcome *outcome", "after the last move"}}) {
    bot("mine.so", "return FIRST;",
        "static void fail(void *self, arena_turn *turn" + more + ") {" + fail,
        "." + field + " = fail");
    record_match("mine.so random --game nim", "mine");
    EXPECT_THAT(json("debug mine.so lost.txt", 1)["detail"],
                AllOf(HasSubstr("oops"), HasSubstr("This happened " + when)));
  }
}

TEST_F(Debug, BadInputNamesItsCause) {
  record_match("random heuristic --game nim", "random 1");
  EXPECT_THAT(refusal("debug random"), HasSubstr("a bot and a record"));
  EXPECT_THAT(refusal("debug random m.db"), HasSubstr("it is a results file"));
  EXPECT_THAT(refusal("debug random gone.txt"), HasSubstr("gone.txt: it cannot be read"));
  EXPECT_THAT(refusal("debug random lost.txt --stop 99"), HasSubstr("--stop"));
  EXPECT_THAT(refusal("debug random lost.txt --sanitize"), HasSubstr("Name the bot's source"));
  EXPECT_THAT(arena("debug random lost.txt --stop 1").err, HasSubstr("needs a debugger: gdb"));
  EXPECT_EQ(json("debug markov lost.txt", 1)["verdict"], "incompatible");
  write("broken.c", "#include <arena/bot.h>\nARENA_BOT(.choose = missing)");
  EXPECT_EQ(json("debug broken.c lost.txt", 1)["verdict"], "compile-error");
  write("huge.txt", "");
  fs::resize_file(at("huge.txt"), 97 << 20);
  EXPECT_THAT(refusal("debug random huge.txt"), HasSubstr("limit of 96MiB"));
}

TEST_F(Debug, ARecordThatDoesNotFitItsGameIsNotFedToTheBot) {
  const auto text = record_match("random heuristic --game nim", "random 1");
  const auto complaint = [&](const std::function<void(store::SeatRecord&)>& change) {
    auto record = debug::parse_record(text, "");
    change(record);
    write("changed.txt", store::text_of(record));
    return refusal("debug random changed.txt");
  };
  using sim::Transcript;
  for (const auto& step : std::vector<Transcript::Step>{
           sim::Moves::of_seat(0, 4), Transcript::Legal{{{1, 4}}}, Transcript::View{"x"}}) {
    EXPECT_THAT(complaint([&](auto& record) { record.transcript.steps.push_back(step); }),
                HasSubstr("positions or moves"));
  }
  const auto choose_4 = [](store::SeatRecord& record) {
    record.transcript.steps.emplace_back(Transcript::Asked());
    record.transcript.choices.add(record.transcript.seat, {4});
  };
  EXPECT_THAT(complaint(choose_4), HasSubstr("positions or moves"));
  EXPECT_THAT(complaint([](auto& record) { record.layout = "0"; }),
              HasSubstr("positions or moves"));
  EXPECT_THAT(complaint([](auto& record) { record.game = shipped_dir / "games/nim.so"; }),
              HasSubstr("does not ship with this arena"));
}

}  // namespace
}  // namespace arena::test
