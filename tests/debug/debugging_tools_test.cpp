// Real gdb, valgrind and sanitizers must find the author's own file and line.
#include "base/words.hpp"
#include "support/lost_game.hpp"
#include "support/pages.hpp"

namespace arena::test {
namespace {

class DebuggingTools : public LostGame {
 protected:
  // `deed` is on line 7, and is done at move 5. The state is four bytes.
  static std::string source_with(const std::string& deed) {
    return "#include <arena/bot.h>\n#include <stdlib.h>\n"
           "static arena_move choose(void *self, arena_turn *turn) {\n"
           "  volatile int made = (int)arena_moves_made(turn);\n"
           "  if (made < 4) return 0;\n\n" +
           deed +
           "\n  return 0;\n}\nARENA_BOT(.games = \"rps\", .state_size = 4, .choose = choose)\n";
  }

  DebuggingTools() {
    record_match("fixed:move=0 fixed:move=1 --game rps --set rounds=5", "fixed:move=0");
  }

  // Both streams. A host with a sanitizer of its own is no use to these tools, nor are its options.
  std::string shell(const std::string& line) const {
    const auto path = "PATH=" + shell_word((build_dir / "bin").string()) + ":$PATH\n";
    const auto script = path + "unset ASAN_OPTIONS UBSAN_OPTIONS\nexec 2>&1\n" + line;
    return run({{"timeout", "--signal=KILL", "300", "sh", "-c", script}, at(".")}).out;
  }

  const std::string overrun_ = source_with("((char *)self)[made] = 1;");
};

using SlowDebuggingTools = DebuggingTools;

TEST_F(DebuggingTools, GdbStopsBeforeAMoveAndThenAtTheCrash) {
  write("my bot/mine.c", source_with("*(volatile int *)0 = made;"));
  EXPECT_THAT(shell("gdb -nx -batch -ex run -ex 'break mine.c:5' -ex continue -ex 'print made' "
                    "-ex continue --args arena debug 'my bot/' lost.txt --stop last"),
              AllOf(HasSubstr("Stopped before move 5"), HasSubstr("$1 = 4"), HasSubstr("SIGSEGV"),
                    HasSubstr("mine.c:7\n7\t*(volatile int *)0 = made;")));
}

TEST_F(DebuggingTools, ASanitizerFindsAWriteJustPastTheState) {
  write("mine.c", overrun_);
  EXPECT_THAT(shell("arena debug mine.c lost.txt"), HasSubstr("no fault"));
  EXPECT_THAT(shell("arena debug mine.c lost.txt --sanitize"),
              AllOf(HasSubstr("heap-buffer-overflow"),
                    testing::ContainsRegex("in choose .*mine.c:7"), HasSubstr("at move 5")));
}

TEST_F(SlowDebuggingTools, ALibraryThatItsAuthorBuiltWithASanitizerWorks) {
  write("mine.c", overrun_);
  write("shift.c", source_with("made <<= made * 10;"));
  for (const std::string compiler : {"gcc", "clang -gdwarf-4"}) {
    const auto build = compiler + " -g -shared -fPIC -o mine.so -I " + shell_word(sdk_dir.string());
    const std::string debug = " && arena debug mine.so lost.txt";
    EXPECT_THAT(shell(build + " -fsanitize=address mine.c" + debug),
                AllOf(HasSubstr("heap-buffer-overflow"), HasSubstr("mine.c:7")));
    EXPECT_THAT(shell(build + " -fsanitize=undefined shift.c" + debug),
                testing::ContainsRegex("shift.c:7:[0-9]+: runtime error: shift exponent 40"));
  }
}

TEST_F(SlowDebuggingTools, GdbStopsWhereASanitizerDoes) {
  write("mine.c", overrun_);
  EXPECT_THAT(shell("gdb -nx -batch -ex run -ex bt --args arena debug mine.c lost.txt --sanitize"),
              testing::ContainsRegex("in choose \\(self=[^\n]*mine.c:7"));
}

TEST_F(SlowDebuggingTools, ValgrindFindsOverrunsUnsetMemoryAndLeaksAndNothingElse) {
  write("mine.c", overrun_);
  write("unset.c", source_with("if (*(volatile int *)malloc(40) == 12345) made = 0;"));
  const std::string valgrind =
      "valgrind -q --leak-check=full --show-leak-kinds=definite arena debug ";
  EXPECT_THAT(shell(valgrind + "mine.c lost.txt"),
              testing::ContainsRegex("Invalid write of size 1\n[^\n]*choose \\(mine.c:7\\)"));
  EXPECT_THAT(
      shell(valgrind + "unset.c lost.txt"),
      AllOf(testing::ContainsRegex("uninitialised value[^\n]*\n[^\n]*choose \\(unset.c:7\\)"),
            testing::ContainsRegex("40 bytes[^\n]*\n[^\n]*\n[^\n]*choose \\(unset.c:7\\)")));
  EXPECT_THAT(shell(valgrind + "fixed lost.txt"),
              AllOf(HasSubstr("no fault"), Not(HasSubstr("=="))));
  EXPECT_THAT(shell(valgrind + "mine.c lost.txt --sanitize"), HasSubstr("Use one of them"));
}

TEST_F(SlowDebuggingTools, ThePageOnDebuggingRunsAsPrinted) {
  const auto page = contents_of(source_dir / "docs/reference/testing.md");
  write("mine.c", fenced_blocks(page, "c").at(0));
  shell(fenced_blocks(page, "sh").at(2));
  const auto lines = split(trimmed(joined(fenced_blocks(page, "console"), "")), '\n');
  ASSERT_GT(lines.size(), 10U);
  std::string printed;
  for (const auto& line : lines) {
    if (line.starts_with("$ ")) {
      printed = shell(line.substr(2));
    } else {
      EXPECT_THAT(printed, HasSubstr(line));
    }
  }
  // What a release has written, every later one reads.
  write("old.txt", fenced_blocks(page, "text").at(0));
  EXPECT_EQ(json("debug fixed old.txt")["same_moves"], 3);
}

}  // namespace
}  // namespace arena::test
