#include <fcntl.h>

#include "support/desk.hpp"

namespace arena::test {
namespace {

using Usage = Desk;

TEST_F(Usage, EachHelpHasExamplesAndTheVersionNamesTheAbi) {
  for (const std::string name : {"", "check ", "match ", "run ", "list "}) {
    const auto help = arena(words_of(name + "--help"));
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, AllOf(HasSubstr("Example"), HasSubstr("\n  arena " + name)));
  }
  EXPECT_THAT(arena("--version").out, testing::MatchesRegex("arena [0-9.]+ \\(ABI 1\\)\n"));
}

TEST_F(Usage, ListShowsGamesAndHouseBotsWithTheirParameters) {
  const auto listing = json("list");
  const auto defaults = [&](const char* kind, const char* name) {
    std::string text;
    const auto parameters = named(listing[kind], name)["parameters"];
    for (const auto& item : parameters)
      text += item["name"].get<std::string>() + "=" + item["default"].get<std::string>() + " ";
    return text;
  };
  EXPECT_EQ(defaults("games", "rps"), "rounds=1000 gestures=3 ");
  EXPECT_EQ(defaults("games", "tictactoe"), "rows=3 columns=3 line=3 opening=0 ");
  EXPECT_EQ(defaults("games", "nim"), "coins=13 max_take=3 misere=true ");
  EXPECT_EQ(defaults("games", "connect4"), "rows=6 columns=7 opening=0 ");
  EXPECT_EQ(defaults("games", "ipd"), "rounds=200 noise=0 stop_chance=0 payoffs=5-3-1-0 ");
  EXPECT_EQ(defaults("bots", "weighted"), "weights=5-3-2 ");
  EXPECT_THAT(arena("list").out, AllOf(HasSubstr("beat-last (rps)"), HasSubstr("max_take=3"),
                                       HasSubstr("0 rock, 1 paper")));
}

TEST_F(Usage, AMisspeltWordGetsTheNearestSpelling) {
  copy_house_bot("random", "bots/alice.so");
  for (const auto& [line, suggestion] : {std::pair{"mtach random random", "match"},
                                         {"match random random --gmae rps", "--game"},
                                         {"check random --game=rps --movetime=1s", "--move-time"},
                                         {"check random --game conect4", "connect4"},
                                         {"check markvo --game rps", "markov"},
                                         {"check bots/alcie.so --game rps", "bots/alice.so"},
                                         {"check random --game rps --set round=5", "rounds"},
                                         {"check fixed:mov=rock --game rps", "move"},
                                         {"check pattern:moves=rock-papr --game rps", "paper"}}) {
    EXPECT_THAT(refusal(line), HasSubstr("Did you mean \"" + std::string(suggestion) + "\"?"));
  }
  copy_house_bot("random", "mine.so");
  EXPECT_THAT(refusal("check mine --game rps"), HasSubstr("write ./mine.so"));
}

TEST_F(Usage, ABadValueNamesItsFlag) {
  for (const char* flag :
       {"--games 0", "--games -1", "--games 1.5", "--games 99999999999999999999", "--jobs 0",
        "--lanes nan", "--move-time 100", "--game-time -1s", "--memory 1KiB", "--set rounds",
        "--set rounds=", "--set gestures=4", "--seed"}) {
    const auto words = words_of(flag);
    EXPECT_THAT(refusal(words_of("match random random --game rps") + words), HasSubstr(words[0]));
  }
  EXPECT_THAT(refusal(words_of("match random random --game rps --seed") + Words{""}),
              HasSubstr("--seed: it is empty"));
  EXPECT_THAT(refusal("check fixed:move=3 --game rps"), HasSubstr("Use 0 to 2"));
  EXPECT_THAT(refusal("check random:x=1 --game rps"), HasSubstr("There are none"));
}

TEST_F(Usage, WhatIsMissingIsNamed) {
  EXPECT_THAT(refusal(""), HasSubstr("name a command"));
  EXPECT_THAT(refusal("check --game rps"), HasSubstr("name a bot"));
  EXPECT_THAT(refusal("match random --game rps"), HasSubstr("name a bot for each seat"));
  EXPECT_THAT(refusal("match random random"), HasSubstr("Add --game"));
  EXPECT_THAT(refusal("run"), HasSubstr("no arena.toml here"));
  EXPECT_THAT(refusal("list games"), HasSubstr("no use for \"games\""));
}

TEST_F(Usage, FlagsMayComeBeforeTheBots) {
  EXPECT_EQ(
      json("match --games 010 --game rps --set rounds=3 fixed:move=1 fixed")["bots"][0]["score"],
      30);
}

TEST_F(Usage, TheProgramWorksThroughALink) {
  fs::create_symlink(build_dir / "bin/arena", at("link"));
  EXPECT_THAT(run({{at("link"), "list"}}).out, HasSubstr("markov"));
}

TEST_F(Usage, OutputThatCannotBeWrittenIsAFault) {
  auto list = command({"list"});
  list.before_exec = [] { dup2(open(".", O_RDONLY), STDOUT_FILENO); };
  EXPECT_EQ(run(list).status, 3);
}

class Terminal : public Desk {
 protected:
  Terminal() {
    copy_house_bot("random", "entries/ann.so");
    copy_house_bot("random", "entries/bell\a\x1b[2J.so");
    write("entries/title\x1b]0;x\a.so", "text");
  }

  Command contest_ = command(words_of("run --bots entries --game rps --games 2"));
};

TEST_F(Terminal, GetsColourAndAProgressBarButNoEscapeFromAName) {
  contest_.on_terminal = true;
  EXPECT_THAT(
      run(contest_).out,
      AllOf(HasSubstr("\rPlaying  [##############################] 100%"), HasSubstr("\x1b[1m"),
            HasSubstr("bell\\x07\\x1B[2J"), Not(HasSubstr("\a")), Not(HasSubstr("\x1b[2J"))));
}

TEST_F(Terminal, GetsNoEscapeCodeUnderNoColor) {
  contest_.on_terminal = true;
  contest_.before_exec = [] { setenv("NO_COLOR", "1", 1); };
  EXPECT_THAT(run(contest_).out, AllOf(HasSubstr("Rank"), Not(HasSubstr("\x1b"))));
}

TEST_F(Terminal, AFileGetsNeitherColourNorProgress) {
  const auto finished = run(contest_);
  EXPECT_THAT(finished.out, AllOf(HasSubstr("Rank"), Not(HasSubstr("\x1b")), Not(HasSubstr("\r"))));
  EXPECT_EQ(finished.err, "");
}

}  // namespace
}  // namespace arena::test
