#include <csignal>
#include <deque>
#include <thread>

#include "engine/jail/jailed_player.hpp"
#include "engine/plugin/stopwatch.hpp"
#include "support/scripted.hpp"
#include "support/zoo.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

class Time : public Desk {
 protected:
  void timed_bot(const std::string& choose, const std::string& before = "") const {
    bot("bot.so", choose,
        "static void burn(int ms) { for (clock_t end = clock() + ms * 1000; clock() < end;) "
        "for (volatile int n = 0; n < 10000; ++n) {} }" +
            before);
  }

  // A match in which a bot uses half of its limit for each move.
  Command half_limit_match(const std::string& more) const {
    timed_bot("burn(25); return arena_random_below(turn, 3);");
    return command(
        words_of("match bot.so markov --seed 1 --json --move-time 50ms --game rps:rounds=" + more));
  }

  static void expect_no_forfeit_and_same_games(const Finished& troubled, const Command& match) {
    const auto result = Json::parse(troubled.out);
    EXPECT_EQ(column(result["bots"], "forfeits"), Json({0, 0}));
    auto relaxed = match;
    relaxed.words = match.words + words_of("--move-time 1h");
    EXPECT_EQ(result["digest"], Json::parse(run(relaxed).out)["digest"]);
  }

  // Stops the host in the middle of a game, and its workers too if asked, as a closed laptop does.
  void expect_a_stop_to_cost_nothing(std::chrono::seconds pause, bool with_workers) const {
    const auto match = half_limit_match("40 --games 1 --game-time 2s");
    Process host(match);
    auto stopped = launcher_and_two_workers(host);
    if (!with_workers) stopped.clear();
    stopped.push_back(host.pid());
    for (const pid_t process : stopped) kill(process, SIGSTOP);
    std::this_thread::sleep_for(pause);
    // The host first, so that it finds its workers stopped.
    std::ranges::reverse(stopped);
    for (const pid_t process : stopped) {
      kill(process, SIGCONT);
      std::this_thread::sleep_for(100ms);
    }
    expect_no_forfeit_and_same_games(host.wait(), match);
  }
};

TEST_F(Time, ABotAtHalfItsLimitKeepsItWithFourBusyProcessesAndJobsACore) {
  const auto match = half_limit_match("5 --games 8 --jobs 8");
  std::deque<Process> busy;
  while (busy.size() < 8) busy.emplace_back(Command{{"sh", "-c", "while :; do :; done"}});
  const auto troubled = run(match);
  busy.clear();
  expect_no_forfeit_and_same_games(troubled, match);
}

TEST_F(Time, AStopLongerThanEveryLimitCostsNothing) { expect_a_stop_to_cost_nothing(4s, true); }

using SlowTime = Time;

TEST_F(SlowTime, NorDoesAMinutesStopOfTheHostAlone) { expect_a_stop_to_cost_nothing(60s, false); }

TEST_F(SlowTime, PassingMessagesDoesNotUseUpTheGameOfATrivialBot) {
  const auto match = json("match fixed random --game rps:rounds=50000 --games 1 --game-time 100ms");
  EXPECT_EQ(column(match["bots"], "forfeits"), Json({0, 0}));
}

TEST_F(Time, ATimeoutIsTriedOnceMore) {
  // The first try takes a second, so the second one starts after this moment.
  timed_bot(R"(
    struct timespec now;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now, REAL_CLOCK);
    while (now.tv_sec + now.tv_nsec / 1e9 < MOMENT) {}
    return 0;)",
            "\n#include <sys/syscall.h>\n#define REAL_CLOCK " +
                std::to_string(plugin::real_clock_mark) + "\n#define MOMENT " +
                std::to_string(std::chrono::duration<double>(
                                   std::chrono::steady_clock::now().time_since_epoch() + 900ms)
                                   .count()) +
                "\n");
  EXPECT_EQ(json("match bot.so fixed --game rps --games 1 --move-time 1s")["bots"][0]["draws"], 1);
}

TEST_F(Time, ATimeoutThatStandsMarksTheContest) {
  write("arena.toml",
        "game = {name = 'rps', rounds = 30}\ntournament.games = 2\nbots.house = "
        "['pattern:moves=rock-paper', '" +
            bad_bot("endless_loop") + ":sly=true']");
  const auto contest = json("run");
  EXPECT_EQ(contest["timeouts"], 1);
  EXPECT_EQ(contest["reproducible"], false);
  EXPECT_THAT(arena("run").out,
              HasSubstr("1 game ended in a timeout, which depends on the machine"));
}

TEST_F(Time, AWorkerThatIsOutOfTimeDoesNotSpinOnThroughItsHeat) {
  bot("bot.so", "return 0;", "static void spin() { for (;;) {} }", ".create = (void *)spin");
  const jail::Jail jail(shipped_dir / "arena-worker");
  jail::Launcher launcher(jail);
  const auto rules = rules_of("rps");
  jail::JailedPlayer player(launcher, {std::make_shared<plugin::Snapshot>(at("bot.so")), {}},
                            *rules, {}, jail::Role::solo);
  Scripted opponent(any_legal_move);
  EXPECT_TRUE(sim::is_timeout(play("rps", player, opponent).faults[0]));
  EXPECT_THAT(children_of(launcher.pid()), IsEmpty());
}

class Hang : public Desk,
             public testing::WithParamInterface<std::pair<std::string, std::string>> {};

TEST_P(Hang, IsATimeoutWhetherItSpinsOrBlocks) {
  const auto& [hook, when] = GetParam();
  for (const std::string wait : {"{}", "pause();"}) {
    const std::string mark = hook == "load" ? "__attribute__((constructor))" : "";
    bot("bot.so", "return 0;", mark + " static void hang() { for (;;) " + wait + " }",
        hook == "load" ? "" : "." + hook + " = (void *)hang");
    EXPECT_THAT(verdict("bot.so --load-time 100ms"), is_verdict("timeout", when));
  }
}

INSTANTIATE_TEST_SUITE_P(InEachCall, Hang,
                         testing::Values(std::pair{"load", "while loading"},
                                         std::pair{"create", "before its first move"},
                                         std::pair{"observe", "at move 2"},
                                         std::pair{"finish", "after the last move"},
                                         std::pair{"destroy", "after the last move"}),
                         [](const auto& test) { return test.param.first; });

TEST_F(Time, LoadingIsNotChargedToTheFirstMove) {
  timed_bot("return 0;", "__attribute__((constructor)) static void load(void) { burn(1000); }");
  EXPECT_EQ(json("match bot.so fixed --game rps --games 1")["bots"][0]["draws"], 1);
}

TEST_F(Time, MovesThatAreEachInTimeCanStillUseUpTheGame) {
  timed_bot("burn(10); return 0;");
  EXPECT_THAT(verdict("bot.so --game-time 30ms"),
              is_verdict("timeout", "30ms of CPU time allowed for a game"));
}

TEST_F(Time, ThatABotSleepsIsNotItsCpuTime) {
  bot("bot.so", "if (arena_moves_made(turn) == 1) usleep(300000); return 0;");
  EXPECT_EQ(json("match bot.so fixed --game rps --games 1")["bots"][0]["draws"], 1);
}

TEST_F(Time, ShortSleepsAddUp) {
  bot("bot.so", "usleep(8000); return 0;");
  const auto mine =
      json("match bot.so fixed --game rps:rounds=3000 --games 1 --game-time 100ms")["bots"][0];
  EXPECT_THAT(mine.dump(), HasSubstr("slept or waited"));
}

TEST_F(Time, CheckShowsTheSlowestMoveAndPeakMemoryAndWarnsWhenEitherIsClose) {
  timed_bot(
      "if (arena_moves_made(turn) == 3 && turn->seat) { burn(70); free(malloc(40 << 20)); } return "
      "0;");
  const auto check = [&](const std::string& limits) {
    return json("check bot.so --game rps:rounds=100 " + limits)["bots"][0];
  };
  const auto roomy = check("--move-time 1s");
  EXPECT_GE(roomy["slowest_move"], 0.065);
  EXPECT_NEAR(roomy["peak_memory"].get<double>(), 40 << 20, 1 << 20);
  EXPECT_THAT(roomy["warnings"], IsEmpty());
  EXPECT_THAT(
      roomy["detail"].get<std::string>(),
      testing::ContainsRegex("slowest move +[0-9.]+ms of 1s.*peak memory +40..MiB of 256MiB"));
  EXPECT_THAT(check("--move-time 100ms")["warnings"].get<Words>(),
              ElementsAre(HasSubstr("slowest move is close")));
  EXPECT_THAT(check("--move-time 1s --memory 50MiB")["detail"].get<std::string>(),
              HasSubstr("Warning: Its peak memory is close to the limit, at 80%"));
}

}  // namespace
}  // namespace arena::test
