// The Python starter, and the tutorial that uses it.
#include "support/pages.hpp"
#include "support/python_desk.hpp"

namespace arena::test {
namespace {

class PythonStarter : public PythonDesk {
 protected:
  // Runs code in the starter's folder, as on a laptop: with no arena, and no package.
  Finished on_a_laptop(const Words& arguments) const {
    return python(Words{"-S", "-E"} + arguments, "bot");
  }
};

class PythonStarterFor : public PythonStarter, public testing::WithParamInterface<const char*> {};

TEST_P(PythonStarterFor, PassesItsTestsAndTheCheck) {
  const std::string game = GetParam();
  json("new bot --lang python --game " + game);
  const auto tested = on_a_laptop({"test_bot.py"});
  EXPECT_THAT(tested.err, testing::EndsWith("\nOK\n"));
  EXPECT_THAT(
      verdict("bot/ --move-time 25ms", game),
      AllOf(is_verdict("ok"), Not(HasSubstr("data files")), Not(HasSubstr("It looked for"))));
  write("bot/bot.py", python_playing("-1"));
  EXPECT_EQ(on_a_laptop({"test_bot.py"}).status, 1);
}

INSTANTIATE_TEST_SUITE_P(Each, PythonStarterFor,
                         testing::Values("rps", "ipd", "nim", "tictactoe", "connect4", "othello",
                                         "cycles", "poker", "harvest"),
                         [](const auto& test) { return std::string(test.param); });

// The recorded games have the seats and seeds of the check's first two.
TEST_F(PythonStarter, ItsRandomNumbersAreTheArenas) {
  json("new bot --lang python");
  write("bot/bot.py", R"(import random
def choose(turn):
    mine = turn.random
    raise Exception(mine.below(10**9), mine.random(), mine.sample(range(99), 3), mine.getrandbits(70), random.random()))");
  const auto lines = split(
      trimmed(on_a_laptop({"-c", "from arena import recorded; recorded.answers()"}).err), '\n');
  ASSERT_THAT(lines.back(), testing::StartsWith("Exception: ("));
  EXPECT_THAT(verdict("bot/", "rps"), HasSubstr(lines.back()));
}

TEST_F(PythonStarter, ATestCanMakeUpRoundsAndEachGameHasFreshGlobals) {
  json("new bot --lang python");
  write("bot/memory.py", "seen = []");
  write("bot/bot.py", python_playing("seen.append(0) or len(seen) * 100 + turn.their_move(1)",
                                     "from memory import seen"));
  EXPECT_EQ(on_a_laptop({"-c",
                         "from arena.recorded import *; print(answer_after([0, 0], [2, 1]), "
                         "answer_after([], []))"})
                .out,
            "302 99\n");
}

TEST_F(PythonStarter, ARecordedPositionLetsASearchWinInOne) {
  json("new bot --lang python --game tictactoe");
  write("bot/bot.py", R"(
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
def choose(turn):
    for move in turn.legal:
        after = turn.position.after(move)
        mine = {3 * row + column for row in range(3) for column in range(3) if after.board[row][column] == turn.seat}
        assert move in mine and (after.scores[turn.seat] == 1) == any(mine.issuperset(line) for line in LINES)
    return move)");
  EXPECT_THAT(on_a_laptop({"test_bot.py"}).err, testing::EndsWith("\nOK\n"));
}

// Five cards have 7,462 different values, and these are the numbers of each kind of hand among
// them.
TEST_F(PythonStarter, ValuesPokerHandsAsTheTablesDo) {
  json("new bot --lang python --game poker");
  EXPECT_EQ(on_a_laptop({"-c", R"(import bot, collections, itertools
values = set()
for ranks in itertools.combinations_with_replacement(range(13), 5):
    if ranks[0] == ranks[4]: continue
    values.add(bot.hand_value([4 * rank + at % 4 for at, rank in enumerate(ranks)]))
    if len(set(ranks)) == 5: values.add(bot.hand_value([4 * rank for rank in ranks]))
print(*(count for kind, count in sorted(collections.Counter(value[0] for value in values).items())))
print(bot.hand_value([0, 1, 4, 5, 8, 9, 48]), bot.hand_value([0, 1, 2, 4, 5, 6, 48])))"})
                .out,
            "1277 2860 858 858 10 1277 156 156 10\n(2, 2, 1, 12) (6, 1, 0)\n");
}

TEST_F(PythonStarter, TheTutorialRunsAsPrinted) {
  const auto page = contents_of(source_dir / "docs/python.md");
  const auto commands = fenced_blocks(page, "sh");
  const auto sources = fenced_blocks(page, "python");
  const auto outputs = fenced_blocks(page, "text");
  const auto typed = [&](const std::string& script, const std::string& input = "") {
    const auto finished =
        run({{"sh", "-c",
              "PATH=" + shell_word(program.parent_path().string()) + ":/usr/bin:/bin\n" + script},
             at("."),
             false,
             {},
             input});
    return finished.out + finished.err;
  };
  ASSERT_EQ(commands.size(), 7U);  // the last needs a server
  EXPECT_THAT(typed(commands[0]), AllOf(HasSubstr("\nOK\n"), HasSubstr("my_bot: ok")));
  write("my_bot/bot.py", sources.at(0));
  EXPECT_THAT(typed(commands[1]), HasSubstr(outputs.at(0)));
  EXPECT_THAT(typed(commands[2], "p turn.their_move(0)\nquit\n"), HasSubstr("(Pdb) -1"));
  write("my_bot/bot.py", sources.at(1));
  EXPECT_THAT(typed(commands[3]), HasSubstr(outputs.at(1)));

  typed(commands[4]);
  write("thinker/bot.py", sources.at(2));
  EXPECT_LE(std::ranges::count(sources[2], '\n'), 15);
  EXPECT_THAT(typed(commands[5]), HasSubstr(outputs.at(2)));
  write("thinker/bot.py", sources.at(3));
  const auto timed =
      json("match thinker/ random --game connect4 --games 2 --move-time 20ms")["bots"][0];
  EXPECT_EQ(timed["wins"], 2) << timed;
}

}  // namespace
}  // namespace arena::test
