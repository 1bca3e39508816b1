// Which files make a Python bot.
#include "engine/jail/compile/python_sources.hpp"
#include "support/python_desk.hpp"

namespace arena::test {
namespace {

class PythonEntry : public PythonDesk {
 protected:
  // Returns 5 for a bot that plays paper.
  Json score_of(const std::string& bot) const {
    return json("match " + bot +
                " fixed:move=rock --game rps:rounds=5 --games 1")["bots"][0]["score"];
  }

  const std::string plays_paper_ = python_playing("1");
};

TEST_F(PythonEntry, MayBeSavedAsEditorsDo) {
  const std::string lines = "\r\ndef choose(turn):\r\n\treturn len('";
  std::string wide = "\xFF\xFE";
  for (const char letter : lines + "\xE9')") wide += std::string{letter, 0};
  write("bom.py", "\xEF\xBB\xBF" + lines + "é')");
  write("wide.py", wide);
  write("western.py", "# d\xE9j\xE0 vu" + lines + "\xE9')");
  write("declared.py", "# -*- coding: gbk -*-" + lines + "\xCA\xAF')");
  write("石头-2.PY", plays_paper_);
  for (const char* bot : {"bom.py", "wide.py", "western.py", "declared.py", "石头-2.PY"})
    EXPECT_EQ(score_of(bot), 5) << bot;
}

TEST_F(PythonEntry, ATracebackNamesAFileInAnyScript) {
  write("bot/bot.py", python_playing("策略.go()", "import 策略"));
  write("bot/策略.py", "import os\ndef go(\n    first=1,\n):\n    os.mkdir('x')\n");
  EXPECT_THAT(verdict("bot/"), is_verdict("forbidden", "It was at 策略.py:5 in go."));
}

TEST_F(PythonEntry, AFolderPlaysItsBotPyOrElseTheFileWithChoose) {
  write("ann/src/mine.py", python_playing("MOVE", "from helper import MOVE"));
  write("ann/src/helper.py", "MOVE = 1");
  write("ann/train.py", "this is no Python");
  write("ann/venv/pyvenv.cfg", "");
  write("ann/venv/lib/bot.py", python_playing("0"));
  EXPECT_EQ(score_of("ann/"), 5);
  write("ann/old.py", python_playing("2"));
  EXPECT_THAT(verdict("ann/"), is_verdict("ambiguous", "\"old.py\", \"src/mine.py\""));
  write("ann/bot.py", "from old import choose");
  EXPECT_EQ(score_of("ann/"), -5);
}

TEST_F(PythonEntry, BesideACompiledBotIsAToolUnlessItIsABotPy) {
  write("ann/bot.c", paper_);
  write("ann/train.py", python_playing("2"));
  EXPECT_EQ(score_of("ann/"), 5);
  write("ann/bot.py", python_playing("2"));
  EXPECT_THAT(verdict("ann/"), is_verdict("ambiguous", "and a compiled one"));
}

TEST_F(PythonEntry, ItsTestsAndCachesAreNoPartOfIt) {
  write("entries/ann/bot.py", plays_paper_);
  configure("\"fixed\"");
  json("run --out class.db");
  write("entries/ann/test_bot.py", "import bot");
  write("entries/ann/__pycache__/bot.cpython-311.pyc", "x");
  EXPECT_EQ(json("run --out class.db")["games_played_now"], 0);
  write("entries/ann/book.txt", "x");
  EXPECT_EQ(json("run --out class.db")["games_played_now"], 20);
}

TEST_F(PythonEntry, IsNeitherBuiltNorTakenForAGame) {
  write("ann.py", plays_paper_);
  EXPECT_THAT(refusal("build ann.py"), HasSubstr("needs no build"));
  EXPECT_THAT(refusal("check ann.py"), HasSubstr("no game is named"));
  EXPECT_THAT(refusal("match random random --game ann.py"), HasSubstr("Write a game in C++"));
}

TEST_F(PythonEntry, GoesFromACanvasDownloadToAMark) {
  json("new starter --lang python");
  std::vector<Packed> project = {
      {"hw/helper.py", "import json\nMOVE = json.load(open('book.json'))"},
      {"hw/book.json", "1"},
      {"hw/bot.py", python_playing("helper.MOVE", "import helper")},
      {"hw/.venv/lib/bot.py", "x"}};
  std::vector<Packed> unchanged;
  for (const auto& file : fs::recursive_directory_iterator(at("starter"))) {
    if (file.is_regular_file())
      unchanged.push_back({file.path().lexically_relative(at(".")), contents_of(file)});
  }
  const auto taken =
      intake({{"ann_101_1_bot.py", python_playing("2")},
              {"ann_101_2_bot-1.py", python_playing("MOVE", "from moves import MOVE")},
              {"ann_101_3_moves-2.py", "MOVE = 1"},
              {"bob_102_4_hw.zip", packed(".zip", project)},
              {"cem_103_5_mine.py.txt", plays_paper_},
              {"dee_104_6_bot.c", paper_},
              {"dee_104_7_plot.py", "import matplotlib"},
              {"eve_105_8_bot.py", python_playing("1 // 0")},
              {"fay_106_9_starter.zip", packed(".zip", unchanged)}});
  EXPECT_THAT(taken["problems"], IsEmpty());
  write("roster.csv", "id,mark\n101,\n102,\n103,\n104,\n105,\n106,\n");
  configure("\"fixed:move=rock\"");
  json("run --out class.db");
  const auto result = graded();
  const auto marks = column(result["marks"], "mark");
  EXPECT_THAT(marks, ElementsAre(100, 100, 100, 100, 0, testing::Lt(100)));
  EXPECT_THAT(contents_of(at(result["marks"][4]["feedback"].get<std::string>())),
              HasSubstr("File \"bot.py\", line 3, in choose"));
  EXPECT_THAT(arena("grade class.db --roster roster.csv --out marks.csv").out,
              testing::ContainsRegex("starter[^\n]*fay"));
}

TEST(PythonCode, IsAlikeWithoutItsCommentsButNotWithOtherIndentationOrStrings) {
  using compile::normalised_python;
  EXPECT_EQ(normalised_python("# a\nif x:  # it's\n\n  y = '#'  \n"), "if x:\n  y = '#'\n");
  EXPECT_EQ(normalised_python("a = '''\n\n# b \\''' '''\n  # c"), "a = '''\n\n# b \\''' '''\n");
  EXPECT_FALSE(compile::defines_choose("# def choose(turn):"));
  EXPECT_TRUE(compile::defines_choose("class A:\n\tdef  choose (self, turn):"));
}

}  // namespace
}  // namespace arena::test
