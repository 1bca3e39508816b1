#include "base/words.hpp"
#include "support/source_desk.hpp"

namespace arena::test {
namespace {

using CompileErrors = SourceDesk;

TEST_F(CompileErrors, NameTheAuthorsFilesAndLinesAndLeaveOutWarnings) {
  write("team/sub/help.h", "static int idle;\r\n\r\nint broken = ;\r\n");
  write("team/bot.c", source_playing("undeclared", "#include \"sub/help.h\""));
  for (const char* compiler : {"CC=gcc", "CC=clang"}) {
    const auto checked = arena_with({compiler}, "check ./team --game rps");
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out,
                AllOf(HasSubstr("team: compile-error"), HasSubstr("  sub/help.h:3:14: error"),
                      HasSubstr("  bot.c:5:10: error"), Not(HasSubstr("idle")),
                      Not(HasSubstr("arena-compile"))));
  }
}

TEST_F(CompileErrors, AreFewAndCannotDriveATerminal) {
  std::string lines = "#error \x1B[2J" + std::string(5000, 'x') + "\n";
  for (int line = 0; line < 99; ++line) lines += "#error again\n";
  write("ann.c", source_playing("0", lines));
  const auto text = arena("check ann.c --game rps").out;
  EXPECT_THAT(text, AllOf(HasSubstr("ann.c:5:"), Not(HasSubstr("ann.c:6:")),
                          HasSubstr("and 95 more"), Not(HasSubstr("\x1B"))));
  EXPECT_LT(text.size(), 2000U);
}

TEST_F(CompileErrors, InALibrarysTemplateLeadToTheAuthorsLine) {
  write("ann.cpp", source_playing("0",
                                  "#include <utility>\nstruct Fixed { const int x; };\n"
                                  "void f(Fixed a) { std::exchange(a, a); }"));
  EXPECT_THAT(verdict("ann.cpp"), is_verdict("compile-error", "ann.cpp:3:"));
}

TEST_F(CompileErrors, OfTheLinkerHaveALineToo) {
  write("ann.c", source_playing("elsewhere()", "int elsewhere(void);"));
  EXPECT_THAT(verdict("ann.c"),
              AllOf(is_verdict("compile-error", "\nann.c:5: undefined reference to `elsewhere'"),
                    HasSubstr("give the arena their folder"), Not(HasSubstr(".o"))));
}

TEST_F(CompileErrors, AMissingEntryLineIsExplained) {
  write("plain.c", "int main(void) { return 0; }");
  write("hidden.c", "#if 0\n" + source_playing("0") + "#endif\n");
  write("folder/empty.cpp", "");
  write("broken.c", "int main(void) { return }");
  for (const char* bot : {"plain.c", "hidden.c", "./folder", "broken.c"}) {
    EXPECT_THAT(verdict(bot), is_verdict("compile-error", "It has no ARENA_BOT line")) << bot;
  }
  EXPECT_THAT(verdict("./folder"), HasSubstr("ARENA_BOT_CLASS(YourClass"));
}

TEST_F(CompileErrors, OfCppInACFileSayToRenameIt) {
  write("ann.c", source_playing("0", "#include <arena/bot.hpp>"));
  EXPECT_THAT(verdict("ann.c"), is_verdict("compile-error", "end its name in .cpp"));
}

TEST_F(CompileErrors, CostOnlyThatEntrant) {
  write("entries/ann.c", source_playing("0"));
  write("entries/bob.c", source_playing("1"));
  write("entries/cem.c", source_playing("0", "#error No space left on device"));
  write("entries/dee.rs", "mod arena;");
  const auto played =
      arena_with({"RUSTC=/nowhere"}, "run --bots entries --game rps:rounds=5 --json");
  const auto result = Json::parse(played.out);
  EXPECT_EQ(result["games"], 20);
  EXPECT_EQ(column(result["rejected"], "verdict"), Json({"compile-error", "no-compiler"}));
  EXPECT_THAT(named(result["rejected"], "dee").dump(), HasSubstr("no Rust compiler"));
}

TEST_F(CompileErrors, OfTheMachineBlameNoAuthor) {
  write("ann.c", source_playing("0"));
  const auto without = arena_with({"PATH=" + at("nothing").string()}, "check ann.c --game rps");
  EXPECT_EQ(without.status, 3);
  EXPECT_THAT(without.out, HasSubstr("no C compiler.\n  Install the package gcc"));
  const auto broken = arena_with({"CC=false"}, "check ann.c --game rps");
  EXPECT_EQ(broken.status, 3);
  EXPECT_THAT(broken.err, HasSubstr("the C compiler does not work"));
}

TEST_F(CompileErrors, SourcesPastTheLimitsAreRefusedUnread) {
  write("huge.c", "");
  fs::resize_file(at("huge.c"), 33 << 20);
  EXPECT_THAT(verdict("huge.c"), is_verdict("compile-error", "limit of 32MiB"));
  for (int file = 0; file <= 1000; ++file) write("many/" + std::to_string(file) + ".h", "");
  write("many/bot.c", source_playing("0"));
  EXPECT_THAT(verdict("./many"), is_verdict("compile-error", "limit of 1,000 files"));
  write("repeats.c", joined(Words(10'001, "#include <stdio.h>"), "\n"));
  EXPECT_THAT(verdict("repeats.c"), is_verdict("compile-error", "limit of 10,000 #include lines"));
  const auto longest_name = "@" + std::string(252, 'x') + ".c";
  write(longest_name, source_playing("0"));
  EXPECT_THAT(verdict(longest_name), is_verdict("compile-error"));
}

}  // namespace
}  // namespace arena::test
