#include "support/source_desk.hpp"

namespace arena::test {
namespace {

using Sources = SourceDesk;

TEST_F(Sources, PlayAsTheLibraryThatTheirAuthorWouldBuild) {
  const auto source = source_playing("arena_random_below(turn, 3)");
  write("as_c/ann.c", source);
  write("as_cpp/ann.cpp", source);
  write("as_folder/ann/any name.c", source);
  compile("as_library/ann.so", source);
  const auto digest = [&](const std::string& folder) {
    copy_house_bot("markov", folder + "/bob.so");
    const auto result =
        json("run --game rps:rounds=30 --seed 1 --bots " + folder + " --out " + folder + ".db");
    EXPECT_EQ(result["games"], 20) << result;
    return result["digest"];
  };
  const auto expected = digest("as_library");
  for (const char* folder : {"as_c", "as_cpp", "as_folder"}) EXPECT_EQ(digest(folder), expected);
  EXPECT_EQ(json("verify as_c.db")["verified"], true);
  EXPECT_EQ(gesture_of("as_c/ann.c", {"--seed", "1", "--trusted"}),
            gesture_of("as_library/ann.so", {"--seed", "1"}));
}

using SlowSources = SourceDesk;

TEST_F(SlowSources, OfTheHonestZooAllPass) {
  Words bots;
  for (const fs::path& file : fs::directory_iterator(source_dir / "tests/zoo/honest")) {
    write(file.stem() / file.filename(), contents_of(file));
    write(file.stem() / "zoo.h", contents_of(source_dir / "tests/zoo/zoo.h"));
    bots.push_back(file.stem() / "");
  }
  const auto checked =
      json(words_of("check --game rps:rounds=50 --c-flags -D_GNU_SOURCE --move-time 2s") + bots);
  EXPECT_EQ(column(checked["bots"], "verdict"), Json(Words(bots.size(), "ok"))) << checked;
}

TEST_F(Sources, MayBeAGame) {
  write("mine.cpp", contents_of(source_dir / "plugins/games/nim.cpp"));
  const std::string match = "match random random --games 4 --seed 1 --game ";
  EXPECT_EQ(json(match + "mine.cpp")["digest"], json(match + "nim")["digest"]);
  write("none.c", "int x;");
  EXPECT_THAT(refusal(match + "none.c"), HasSubstr("no ARENA_GAME line"));
}

TEST_F(Sources, AFolderIsBuiltAsItsAuthorsProjectWas) {
  write("team/src/bot.cpp", source_playing("twice(HALF) + from_part() + data[0] - '0'", R"(
#include "Numbers.H"
#include "lib\twice.h"
#include "part.c"
extern "C" const char data[];
asm(".pushsection .rodata; data: .incbin \"data/table.bin\"; .popsection");)"));
  write("team/include/numbers.h", "#define HALF 1\n");
  write("team/src/lib/twice.h", "extern \"C\" int twice(int);\n");
  write("team/src/lib/twice.c", "int twice(int class) { return 2 * class; }\nint main() {}\n");
  write("team/src/part.c", "int from_part() { return -2; }\n");
  write("team/data/table.bin", "1\xFF");
  write("team/driver.c", "int main() { return 0; }");
  write("team/test.cpp", "#include \"src/bot.cpp\"\nint main() {}\n");
  write("team/unit.cpp", "#include <gtest/gtest.h>\nnonsense");
  write("team/out/CMakeCache.txt", "");
  write("team/out/probe.c", "nonsense");
  write("team/old/.arena-ignore", "");
  write("team/old/bot.c", source_playing("0"));
  write("team/__MACOSX/._bot.c", "nonsense");
  EXPECT_EQ(gesture_of("team/"), "paper");
}

TEST_F(Sources, OtherProgramsInAFolderCountOnlyIfTheBotNeedsThem) {
  write("team/src/bot.c",
        source_playing("pick() + (int)strlen(\"\")", "#include <pick.h>\n#include \"string.h\""));
  write("team/include/pick.h", "int pick(void);");
  write("team/old/string.h", "nonsense");
  write("team/src/pick.c", "int shared = 1; int pick(void) { return shared; }");
  write("team/main.c", "#include \"src/bot.c\"\n#include \"src/pick.c\"\nint main() {}");
  write("team/try.c", "int shared = 2; int main() {}");
  write("team/hello.c", "#include <windows.h>\nint main() {}");
  write("team/helpers.hpp", "#include <gtest/gtest.h>");
  write("team/unit.cpp", "#include \"helpers.hpp\"\nnonsense");
  EXPECT_EQ(gesture_of("./team"), "paper");

  write("header/bot.h", source_playing("pick()", "int pick(void);"));
  write("header/bot.c", "#include \"bot.h\"");
  write("header/pick.c",
        "#ifdef TEST\n#include <gtest/gtest.h>\n#endif\nint pick(void) { return 2; }");
  EXPECT_EQ(gesture_of("./header"), "scissors");
}

TEST_F(Sources, TheSdkIsFoundAsWindowsOrAStarterWouldFindIt) {
  write("ann.c",
        source_playing("1", "#include <Arena\\Bot.h>\n#include \"arena-kit/arena/bot.h\""));
  EXPECT_EQ(gesture_of("ann.c"), "paper");
}

TEST_F(Sources, NoEntryBecomesAPartOfTheGameWhoseFolderItIsIn) {
  write("cup/game.cpp",
        "#include \"stddef.h\"\n" + contents_of(source_dir / "plugins/games/rps.cpp"));
  write("cup/entries/ann.c", source_playing("0"));
  write(
      "cup/entries/eve.c",
      "#include <stdio.h>\n__attribute__((constructor)) void run(void) { fopen(\"ran\", \"w\"); }");
  write("cup/entries/mal/STDDEF.H", "nonsense");
  const auto result = json("run --game cup/:rounds=5 --bots cup/entries");
  EXPECT_EQ(column(result["rejected"], "name"), Json({"eve", "mal"}));
  json("check cup/:rounds=5");
  json("new starter --game cup/");
  EXPECT_FALSE(fs::exists(at("starter/arena-kit/game/entries")));
  fs::rename(at("cup/entries/eve.c"), at("cup/eve.c"));
  EXPECT_THAT(refusal("run --game cup/ --bots cup"), HasSubstr("the game's folder too"));
  EXPECT_THAT(refusal("check random --game cup/eve.c"), HasSubstr("no ARENA_GAME line"));
  EXPECT_FALSE(fs::exists(at("ran")));
}

TEST_F(Sources, ThatAreLeftOutOrPassedOverAreNamed) {
  write("entries/team/bot.c", "// ARENA_BOT()");
  copy_house_bot("random", "entries/team/team.so");
  write("entries/ann.zip", "");
  write("entries/bob.c.txt", "");
  write("entries/notes.txt", "");
  EXPECT_THAT(verdict("entries/team"), is_verdict("ok", "Its library plays, and not its sources"));
  EXPECT_THAT(json("build entries/team", 1)["detail"].dump(), HasSubstr("no ARENA_BOT line"));
  EXPECT_THAT(
      arena("run --bots entries --game rps:rounds=5").err,
      AllOf(HasSubstr("for \"team\""), HasSubstr("passed over: \"ann.zip\", \"bob.c.txt\".")));
}

TEST_F(Sources, APlainInlineFunctionCanBeDebugged) {
  write("ann.c", source_playing("illegal()", "inline int illegal(void) { return 7; }"));
  EXPECT_THAT(verdict("ann.c --save-record lost.txt"), is_verdict("illegal-move"));
  EXPECT_THAT(arena("debug ann.c lost.txt").out, AllOf(HasSubstr("Now:"), HasSubstr("7")));
}

TEST_F(Sources, AFolderWithTwoBotsIsNotGuessedAt) {
  write("team/new.c", source_playing("1"));
  write("team/old.c", source_playing("0"));
  EXPECT_THAT(verdict("./team"), is_verdict("ambiguous", R"(several bots: "new.c", "old.c")"));
  write("team/old.c", "/* ARENA_BOT(.games = \"rps\") */\nconst char *s = \"ARENA_BOT(\";\n");
  EXPECT_EQ(gesture_of("./team"), "paper");
}

TEST_F(Sources, ALeftoverMainIsHarmless) {
  write("calls.c", source_playing("1") + "int absent(void);\nint main(void) { return absent(); }");
  write("void.cpp", source_playing("2") + "void main() {}");
  EXPECT_EQ(gesture_of("calls.c"), "paper");
  EXPECT_EQ(gesture_of("void.cpp"), "scissors");
}

TEST_F(Sources, AnyNameIsOnlyAName) {
  write("flags.c", "-DMOVE=0");
  for (const std::string name : {"-o.c", "@flags.c", "a \"b\" $(c);.c", "张三.c", "caf\xE9.C"}) {
    write(name, source_playing("MOVE", "#ifndef MOVE\n#define MOVE 2\n#endif"));
    EXPECT_EQ(gesture_of("./" + name), "scissors") << name;
  }
}

// The second byte of 錦 in GBK is a backslash, which would join the next line to the comment.
TEST_F(Sources, MeanTheSameInAnyEncoding) {
  const auto convert = [&](const std::string& text, const std::string& encoding) {
    write("utf8", text);
    const auto converted = run({{"iconv", "-f", "UTF-8", "-t", encoding, "utf8"}, at(".")});
    EXPECT_EQ(converted.status, 0) << encoding;
    return converted.out;
  };
  const auto source = [&](const std::string& word, const std::string& in_utf8) {
    return "// " + word + "\r\n#define MOVE \\\r\n  1\r\n#include <string.h>\r" +
           source_playing("strcmp(\"" + word + "\", \"" + in_utf8 + "\") == 0 ? MOVE : 0");
  };
  const auto chinese = source("石头錦", "\\u77F3\\u5934\\u9326");
  const auto german = source("Größe café", "Gr\\u00F6\\u00DFe caf\\u00E9");
  const std::map<std::string, std::string> files = {{"bom.c", "\xEF\xBB\xBF" + chinese + "\x1A"},
                                                    {"gbk.c", convert(chinese, "GBK")},
                                                    {"utf16.c", convert(chinese, "UTF-16")},
                                                    {"utf16be.c", convert(german, "UTF-16BE")},
                                                    {"latin1.c", convert(german, "ISO-8859-1")}};
  for (const auto& [name, bytes] : files) {
    write(name, bytes);
    EXPECT_EQ(gesture_of(name), "paper") << name;
  }
  write("team/move.h", convert("#define MOVE 2\r\n", "UTF-16"));
  write("team/bot.c", source_playing("MOVE", "#include \"move.h\""));
  EXPECT_EQ(gesture_of("./team"), "scissors");
}

TEST_F(Sources, AVerdictNamesTheLine) {
  write("ann.c", source_playing("*(volatile int *)0"));
  EXPECT_THAT(verdict("ann.c --c-flags=-DX"),
              AllOf(is_verdict("crash", "ann.c:5 in choose"), HasSubstr("--c-flags=-DX")));
}

TEST_F(Sources, TakeTheOrganisersFlags) {
  write("entries/ann.c", source_playing("MOVE"));
  EXPECT_EQ(gesture_of("entries/ann.c", {"--c-flags", "-O0 '-DMOVE=1 + 1'"}), "scissors");
  write("arena.toml",
        "[game]\nname = 'rps'\n[bots]\nfolder = 'entries'\nhouse = ['fixed']\n"
        "[compile]\nc_flags = '-DMOVE=1'\n");
  EXPECT_EQ(named(json("run")["standings"], "ann")["wins"], 20);
  EXPECT_EQ(named(json("run --c-flags -DMOVE=2")["standings"], "ann")["losses"], 20);
  EXPECT_THAT(refusal("run --c-flags -fno-such-flag"),
              AllOf(HasSubstr("no C compiles with the flags"), HasSubstr("-fno-such-flag")));
  EXPECT_THAT(refusal("run --c-flags '"), HasSubstr("not closed"));
}

TEST_F(Sources, AResultsFileKeepsTheirGamesUnderAnotherCompiler) {
  write("entries/ann.c", source_playing("1"));
  write("entries/bob.c", source_playing("2"));
  const std::string contest = "run --bots entries --game rps:rounds=5 --out cup.db";
  EXPECT_EQ(json(contest)["games_played_now"], 20);
  const auto again = arena_with({"CC=clang"}, contest + " --json");
  EXPECT_EQ(Json::parse(again.out)["games_played_now"], 0) << again.err;
  EXPECT_EQ(json("verify cup.db")["verified"], true);
  write("entries/bob.c", source_playing("0"));
  EXPECT_EQ(json(contest)["games_played_now"], 20);
}

TEST_F(Sources, BuildMakesTheLibraryToHandIn) {
  write("my bot/bot.c", source_playing("1", "static int idle;"));
  auto in_folder = command({"build"});
  in_folder.folder = at("my bot");
  const auto built = run(in_folder);
  EXPECT_EQ(built.status, 0);
  EXPECT_THAT(built.err, HasSubstr("bot.c:1:12: warning: 'idle' defined but not used"));
  EXPECT_EQ(gesture_of("my bot/my bot.so"), "paper");

  fs::remove_all(at(".cache"));
  EXPECT_EQ(json({"build", "my bot", "--out", "again.so"})["library"], "again.so");
  EXPECT_EQ(contents_of(at("again.so")), contents_of(at("my bot/my bot.so")));

  write("my bot/bot.c", "nonsense");
  EXPECT_EQ(json({"build", "my bot/bot.c", "--out", "again.so"}, 1)["verdict"], "compile-error");
  EXPECT_EQ(gesture_of("again.so"), "paper");
  EXPECT_THAT(refusal({"build", "my bot", "--out", "my bot/bot.c"}), HasSubstr("ends in .so"));
  EXPECT_THAT(refusal("build again.so"), HasSubstr("nothing to compile"));
  EXPECT_THAT(refusal("build agian.so"), HasSubstr("Did you mean"));
}

}  // namespace
}  // namespace arena::test
