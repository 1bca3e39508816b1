#include "support/desk.hpp"
#include "support/zoo.hpp"

namespace arena::test {
namespace {

class MatchLog : public Desk {
 protected:
  Json entries_of_bot(const std::string& flags) const {
    Json entries = Json::array();
    const auto match = json("match bot.so fixed --log --game " + flags);
    for (const auto& entry : match["log"]) {
      if (entry["name"] == "bot") entries.push_back(entry);
    }
    return entries;
  }
};

TEST_F(MatchLog, GivesEachMoveItsTimeAndWhatWasPrintedWhileChoosingIt) {
  bot("bot.so", R"(
    const int made = arena_moves_made(turn);
    if (made == 0) printf("no newline");
    if (made == 1) { printf("a"); fputs("b", stderr); printf("c"); while (clock() < 40000) {} }
    return made;)",
      "static void hello() { puts(\"hello\"); } static void bye() { write(1, \"bye\", 3); }",
      ".create = (void *)hello, .destroy = (void *)bye");
  const auto entries = entries_of_bot("rps:rounds=3 --games 1");
  EXPECT_EQ(column(entries, "printed"), Json({"hello\n", "no newline", "abc", "", "bye"}));
  EXPECT_EQ(column(entries, "number"), Json({nullptr, 1, 2, 3, nullptr}));
  EXPECT_EQ(column(entries, "move"), Json({nullptr, 0, 1, 2, nullptr}));
  EXPECT_GT(entries[2]["time"], 0.03);
}

TEST_F(MatchLog, ListsGamesAndSeatsInOrderAndChangesNoResult) {
  const std::string match = "match random markov --game rps:rounds=1 --games 20 --seed 3 --jobs 4";
  auto logged = json(match + " --log");
  ASSERT_EQ(logged["log"].size(), 40);
  for (int index = 0; index < 40; ++index) {
    EXPECT_EQ(logged["log"][index]["game"], 1 + index / 2);
    EXPECT_EQ(logged["log"][index]["name"], index % 4 == 0 || index % 4 == 3 ? "markov" : "random");
  }
  logged.erase("log");
  EXPECT_EQ(logged, json(match));
}

TEST_F(MatchLog, HasWhatIostreamHoldsBack) {
  fs::copy(Animal{"honest/iostream"}.library(), at("bot.so"));
  EXPECT_EQ(entries_of_bot("rps:rounds=1 --games 1")[0]["printed"], "  1.5\n\x1b[2J");
  compile_cpp("bot.so", R"(
    #include <arena/bot.h>
    #include <iostream>
    static arena_move choose(void*, arena_turn*) {
      std::ios::sync_with_stdio(false);
      return std::cout << "unflushed" && std::clog << " too" ? 0 : -1;
    }
    ARENA_BOT(.games = "rps", .choose = choose))");
  EXPECT_EQ(entries_of_bot("rps:rounds=1 --games 1")[0]["printed"], "unflushed too");
}

TEST_F(MatchLog, KeepsTheEndOfALongOutputUpToItsCaps) {
  bot("bot.so", R"(printf("%*d", 100000, (int)arena_moves_made(turn)); return 0;)");
  const auto entries = entries_of_bot("rps:rounds=70 --games 1");
  // 64 moves of 16 KiB are the game's 1 MiB.
  EXPECT_EQ(entries[63]["printed"], std::string(16384 - 2, ' ') + "63");
  EXPECT_EQ(entries[63]["left_out"], 100000 - 16384);
  EXPECT_EQ(entries[64]["printed"], "");
  EXPECT_EQ(entries[64]["left_out"], 100000);
  EXPECT_THAT(
      arena("match bot.so fixed --game rps:rounds=70 --games 10 --log").out,
      AllOf(HasSubstr("(100,000 bytes left out)"), HasSubstr("leaves out the other 2 games")));
}

TEST_F(MatchLog, WhatABotPrintsCannotDriveTheTerminalOrPassForTheArenas) {
  bot("bot.so", R"(
    printf("\033[2J\rDigest  mine\b\x9b\xc2\x9b\xe2\x80\xae\nDigest  mine\n");
    assert(arena_moves_made(turn) == 0);
    return 0;)");
  for (const char* line :
       {"match bot.so fixed --game rps --games 1 --log", "check bot.so --game rps"}) {
    const auto shown = arena(line).out;
    EXPECT_THAT(shown, HasSubstr("| \\x1B[2J\\x0DDigest  mine\\x08\\x9B\\u009B\\u202E\n"));
    EXPECT_THAT(shown, AllOf(HasSubstr("| Digest  mine"), Not(HasSubstr("\nDigest  mine"))));
    EXPECT_THAT(shown, testing::MatchesRegex("([\n -~]|±)*"));
  }
}

using SlowMatchLog = MatchLog;

TEST_F(SlowMatchLog, SaysWhereItStopsInALongGame) {
  const auto shown = arena("match random fixed --game rps:rounds=50001 --games 1 --log").out;
  EXPECT_THAT(shown, AllOf(HasSubstr("\n50,000  random"), Not(HasSubstr("\n50,001  ")),
                           HasSubstr("leaves out the rest of this game")));
}

}  // namespace
}  // namespace arena::test
