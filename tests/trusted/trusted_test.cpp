// That its digests are those of jailed play is shown in referee/sharing_test.cpp.
#include "support/desk.hpp"

namespace arena::test {
namespace {

class Trusted : public Desk {
 protected:
  static std::string match(const std::string& flags = "") {
    return "match bot.so random --game rps:rounds=20 --games 6 --seed 3 " + flags;
  }

  void expect_forfeits_as_in_the_jail(const std::string& words) const {
    const auto trusted = json(match("--trusted"));
    EXPECT_EQ(trusted["digest"], json(match())["digest"]);
    EXPECT_THAT(trusted["bots"][0]["forfeits"].get<int>(), AllOf(testing::Gt(0), testing::Lt(6)));
    EXPECT_THAT(trusted["bots"][0].dump(), HasSubstr(words));
  }
};

TEST_F(Trusted, SaysSoAndHasNoJailAndNoLimits) {
  bot("bot.so", R"(
    if (!arena_moves_made(turn)) usleep(3000), fclose(fopen("was-here", "w"));
    void *large = malloc(64 << 20);
    assert(large);
    free(large);
    return 0;)");
  const auto played = arena(words_of(match("--trusted --move-time 1ms --memory 16MiB --json")));
  EXPECT_EQ(played.status, 0);
  EXPECT_THAT(played.err, AllOf(HasSubstr("--trusted"), HasSubstr("no jail and no limits")));
  EXPECT_EQ(Json::parse(played.out)["trusted"], true);
  EXPECT_EQ(Json::parse(played.out)["bots"][0]["forfeits"], 0);
  EXPECT_TRUE(fs::exists(at("was-here")));
  EXPECT_THAT(arena(words_of(match("--trusted"))).out, HasSubstr("trusted"));
  EXPECT_EQ(json(match())["bots"][0]["forfeits"], 6);
}

TEST_F(Trusted, ABotThatNeedsProcessesOfItsOwnMayStillStartThreadsAndPrograms) {
  bot("bot.so", R"(
    pthread_t thread;
    assert(pthread_create(&thread, NULL, work, NULL) == 0 && pthread_join(thread, NULL) == 0);
    assert(getenv("PATH") && (arena_moves_made(turn) || system("true") == 0));
    return 0;)",
      "#include <pthread.h>\nstatic void *work(void *nothing) { return nothing; }");
  const auto played = arena(words_of(match("--trusted --json")));
  EXPECT_EQ(Json::parse(played.out)["bots"][0]["forfeits"], 0);
  EXPECT_THAT(played.err, HasSubstr("each game had processes of its own"));
}

TEST_F(Trusted, KeepsWhatABotPrintsOutOfTheResult) {
  bot("bot.so", R"(puts("thinking"); return 0;)", R"(
    __attribute__((constructor)) static void load(void) {
      static char buffer[4096];
      setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
      puts("loading");
    })");
  const auto played = arena(words_of(match("--trusted --json")));
  EXPECT_TRUE(Json::accept(played.out)) << played.out;
  EXPECT_THAT(played.err, AllOf(HasSubstr("thinking"), HasSubstr("loading")));
}

TEST_F(Trusted, LeavesEachBotItsOwnRounding) {
  const std::string rounds_up = "volatile double one = 1; return one + 1e-30 > one;";
  bot("plain.so", rounds_up);
  bot("bot.so", rounds_up, R"(
    #include <fenv.h>
    __attribute__((constructor)) static void load(void) { fesetround(FE_UPWARD); })");
  EXPECT_EQ(
      json("match bot.so plain.so --game rps:rounds=5 --games 4 --trusted")["bots"][0]["score"],
      20);
}

TEST_F(Trusted, AnIllegalMoveGivingUpOrAnExceptionCostsOneGame) {
  bot("bot.so", "return arena_random_below(turn, 30) == 0 ? 9 : 0;");
  expect_forfeits_as_in_the_jail("It played 9");
  bot("bot.so",
      R"(if (arena_random_below(turn, 30) == 0) arena_give_up(turn, ARENA_FAILED, "tired");
                   return 0;)");
  expect_forfeits_as_in_the_jail("tired");
  compile_cpp("bot.so", R"(
    #include <arena/bot.h>
    #include <stdexcept>
    static arena_move choose(void*, arena_turn* turn) {
      return arena_random_below(turn, 30) == 0 ? throw std::runtime_error("thrown") : 0;
    }
    ARENA_BOT(.games = "rps", .choose = choose))");
  expect_forfeits_as_in_the_jail("thrown");
}

TEST_F(Trusted, ACrashEndsTheArenaWithTheWayToFindIt) {
  for (const char* crash : {"abort();", "exit(0);"}) {
    bot("bot.so", crash);
    const auto played = arena(words_of(match("--trusted")));
    EXPECT_EQ(played.status, 3);
    EXPECT_THAT(played.err, HasSubstr("Run the same command without --trusted"));
  }
}

TEST_F(Trusted, RefusesWhatIsNoBotForTheGame) {
  write("bot.so", "not a library");
  EXPECT_EQ(arena(words_of(match("--trusted"))).status, 1);
  const auto other_game = arena("match markov random --game nim --trusted");
  EXPECT_EQ(other_game.status, 1);
  EXPECT_THAT(other_game.out, HasSubstr("incompatible"));
}

TEST_F(Trusted, IsForAMatchWithoutALog) {
  copy_house_bot("markov", "bot.so");
  EXPECT_THAT(refusal(match("--trusted --log")), HasSubstr("needs the jail"));
  EXPECT_THAT(refusal("run --bots . --game rps --trusted"), HasSubstr("--trusted"));
}

TEST_F(Trusted, ItsResultsFileVerifiesAndIsNeverMixedWithJailedGames) {
  copy_house_bot("markov", "bot.so");
  json(match("--trusted --out games.db"));
  EXPECT_EQ(arena("verify games.db").status, 0);
  EXPECT_THAT(refusal(match("--out games.db")), HasSubstr("played with --trusted"));
}

}  // namespace
}  // namespace arena::test
