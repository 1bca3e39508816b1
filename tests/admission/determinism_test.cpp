// The zoo has a bot for each source of chance. These are about the check around them.
#include <sys/personality.h>

#include "base/words.hpp"
#include "support/desk.hpp"
#include "support/zoo.hpp"

namespace arena::test {
namespace {

using Determinism = Desk;

TEST_F(Determinism, OneMoveAtTheVeryEndIsEnough) {
  for (const char* coin : {"time(0)", "clock()", "getpid()", "arc4random()",
                           "(uintptr_t)malloc(1) >> 4", "*(unsigned char *)malloc(90)"}) {
    bot("bot.so", "return arena_moves_made(turn) == 999 && (" + std::string(coin) + ") % 2;");
    EXPECT_THAT(verdict("bot.so --set rounds=1000 --determinism require"),
                is_verdict("nondeterministic", "at move 1,000 "))
        << coin;
  }
}

TEST_F(Determinism, ABoardGameIsDraggedOutToReachLateMoves) {
  // Against a random opponent, a bot that fills the columns from the left is done far sooner.
  bot("bot.so",
      "return arena_legal_move(turn, arena_moves_made(turn) < 15 ? 0 : time(0) % "
      "turn->legal_count);");
  EXPECT_THAT(json("check bot.so --game connect4 --determinism require", 1).dump(),
              HasSubstr("nondeterministic"));
}

TEST_F(Determinism, ABotThatPassesWithTheMeansToDrawChanceIsWarned) {
  bot("bot.so", "srand(time(0)); return arena_random_below(turn, 3);");
  EXPECT_THAT(json("check bot.so --game rps:rounds=5 --determinism require")["bots"][0]["warnings"]
                  .get<Words>(),
              ElementsAre(HasSubstr("it calls time() and srand()")));
}

TEST_F(Determinism, AddressesAreCaughtWhereTheSystemDoesNotRandomiseThem) {
  for (const auto& name : words_of("heap_address stack_address code_address pointer_order")) {
    auto check = command({"check", bad_bot(name), "--game", "rps:rounds=30"});
    check.before_exec = [] { personality(ADDR_NO_RANDOMIZE); };
    EXPECT_THAT(run(check).out, HasSubstr("Likely cause: memory addresses")) << name;
  }
}

TEST_F(Determinism, TheCommandInARejectionShowsTheSameVerdictAndHoldsNoSecret) {
  bot("cup/it's here/bot.so",
      "return turn->work_budget == 77 && arena_integer(turn->settings, \"odd\") && "
      "arena_moves_made(turn) == 1200 ? arc4random_uniform(3) : 0;",
      "static const arena_parameter odd[] = {{\"odd\", ARENA_BOOLEAN, \"no\"}};",
      ".parameters = odd, .parameter_count = 1");
  write("cup/arena.toml", R"(
    seed = "secret"
    game = {name = "rps", rounds = 1201}
    bots.house = ["it's here/bot.so:odd=yes"]
    limits = {work_budget = 77, memory = "64MiB", determinism = "require"})");
  const std::string detail = json("run cup/arena.toml")["rejected"].at(0)["detail"];
  EXPECT_THAT(detail, AllOf(HasSubstr("at move 1,201 "), HasSubstr("--memory 64MiB"),
                            Not(HasSubstr("secret"))));
  const std::string lead = "See it again: arena";
  const auto line = shell_word(program.string()) + detail.substr(detail.find(lead) + lead.size());
  const auto again = run({{"sh", "-c", line + " --json"}, at(".")});
  EXPECT_EQ(again.status, 1);
  EXPECT_EQ(Json::parse(again.out)["bots"][0]["detail"], detail);
}

TEST_F(Determinism, WarnAdmitsTheBotAndMarksTheResults) {
  bot("entries/dice.so", "return arc4random_uniform(3);");
  copy_house_bot("fixed", "entries/rock.so");
  copy_house_bot("random", "entries/any.so");
  const std::string contest = "game = {name = 'rps', rounds = 20}\nbots.folder = 'entries'\n";
  write("arena.toml", contest + "limits.determinism = 'require'");
  const auto strict = json("run");
  EXPECT_EQ(column(strict["rejected"], "verdict"), Json({"nondeterministic"}));
  EXPECT_EQ(strict["reproducible"], true);

  write("arena.toml", contest + "limits.determinism = 'warn'");
  const auto lenient = json("run");
  EXPECT_THAT(lenient["rejected"], IsEmpty());
  EXPECT_EQ(lenient["games_played_now"], 2 * 20);
  EXPECT_EQ(lenient["reproducible"], false);
  EXPECT_EQ(column(lenient["nondeterministic"], "name"), Json({"dice"}));
  EXPECT_THAT(arena("run").out,
              AllOf(HasSubstr("dice *"), Not(HasSubstr("rock *")), HasSubstr("not reproducible")));
  EXPECT_EQ(json("run --determinism require")["digest"], strict["digest"]);
  const auto usual = json("run --determinism replay");
  EXPECT_EQ(usual["standings"].size(), 3U);
  EXPECT_EQ(usual["reproducible"], true);
  EXPECT_THAT(refusal("run --determinism warm"), HasSubstr("Did you mean \"warn\""));
}

TEST_F(Determinism, WarnExcusesNothingElse) {
  bot("bot.so", "return arc4random_uniform(3);");
  EXPECT_THAT(verdict("bot.so --determinism warn"),
              is_verdict("ok", "Warning: It is nondeterministic"));
  bot("bot.so", "return turn->seat == 1 ? 3 : arc4random_uniform(3);");
  EXPECT_THAT(verdict("bot.so --determinism warn"), is_verdict("illegal-move"));
}

using SlowDeterminism = Desk;

TEST_F(SlowDeterminism, NoVerdictHangsOnLuck) {
  Words check = {"check", "--game", "rps:rounds=100", "--determinism", "require"};
  for (const char* kind : {"bad", "seeded"}) {
    for (const auto& animal : animals(kind)) {
      if (animal.verdict == "nondeterministic") check.push_back(animal.library());
    }
  }
  for (int repeat = 0; repeat < 30; ++repeat) {
    EXPECT_THAT(column(json(check, 1)["bots"], "verdict"), testing::Each("nondeterministic"));
  }
}

}  // namespace
}  // namespace arena::test
