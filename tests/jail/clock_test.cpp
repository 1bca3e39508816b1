// Bots that stop by a clock, in real jails.
#include <csignal>
#include <deque>
#include <thread>

#include "support/thinker.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

class BotClock : public Desk {
 protected:
  Command match_of_thinkers(const std::string& more) const {
    compile_cpp("wall.so", thinker(until_90_percent), {"-O1"});
    compile_cpp("left.so", thinker("turn.time_left() > limit / 10 && turn.moves_made()"), {"-O1"});
    return command(words_of("match wall.so left.so --json --out m.db --move-time 20ms " + more));
  }

  void expect_no_forfeit_and_a_proof(const Finished& match) const {
    ASSERT_EQ(match.status, 0) << match.err;
    EXPECT_EQ(column(Json::parse(match.out)["bots"], "forfeits"), Json({0, 0}));
    const auto verified = json("verify m.db");
    EXPECT_EQ(verified["verified"], true);
    EXPECT_THAT(verified["unconfirmed"], IsEmpty());
  }

  void expect_a_stop_to_cost_nothing(std::chrono::seconds pause) const {
    Process host(match_of_thinkers("--game rps:rounds=40 --games 1"));
    auto stopped = launcher_and_two_workers(host);
    stopped.push_back(host.pid());
    for (const pid_t process : stopped) kill(process, SIGSTOP);
    std::this_thread::sleep_for(pause);
    for (const pid_t process : stopped) kill(process, SIGCONT);
    expect_no_forfeit_and_a_proof(host.wait());
  }
};

TEST_F(BotClock, EveryClockShowsTheCpuTimeThatTheHostMeasures) {
  const std::string headers =
      "#include <sys/resource.h>\n#include <sys/syscall.h>\n#include <sys/time.h>\n"
      "static long ns(struct timespec t) { return t.tv_sec * 1000000000L + t.tv_nsec; }\n";
  for (const std::string now :
       {"return clock() * 1000L;",
        "struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); return ns(t);",
        "struct timespec t; timespec_get(&t, TIME_UTC); return ns(t);",
        "struct timespec t; syscall(SYS_clock_gettime, CLOCK_BOOTTIME, &t); return ns(t);",
        "struct timeval t; gettimeofday(&t, 0); return (t.tv_sec * 1000000L + t.tv_usec) * 1000;",
        ("struct rusage r; getrusage(RUSAGE_SELF, &r); return (r.ru_utime.tv_sec * 1000000L + "
         "r.ru_utime.tv_usec) * 1000;"),
        "return -1000 * arena_time_left(turn);"}) {
    // The sleep would end the move at once if a clock showed the time on the wall.
    bot("bot.so",
        "const long start = now(turn); if (arena_moves_made(turn) != 1) return 0;"
        "usleep(50000); while (now(turn) - start < 30000000) {} return 0;",
        headers + "static long now(arena_turn *turn) {" + now + "}");
    const auto log = json("match bot.so fixed --game rps:rounds=2 --games 1 --log")["log"];
    double slowest = 0;
    for (const auto& move : log) slowest = std::max<double>(slowest, move["time"]);
    EXPECT_GT(slowest, 0.028) << now;
    EXPECT_LT(slowest, 0.1) << now;
  }
}

TEST_F(BotClock, NeverGoesBackOrStandsStill) {
  bot("bot.so", R"(
    long last = 0;
    for (int reading = 0; reading < 3000; ++reading) {
      struct timespec t;
      clock_gettime(CLOCK_MONOTONIC, &t);
      assert(t.tv_sec * 1000000000L + t.tv_nsec > last);
      last = t.tv_sec * 1000000000L + t.tv_nsec;
      for (volatile int n = arena_random_below(turn, 200) ? 0 : 100000; n > 0; --n) {}
    }
    return 0;)");
  EXPECT_THAT(verdict("bot.so --set rounds=3"), is_verdict("ok"));
}

TEST_F(BotClock, ABotAt90PercentKeepsItsLimitBesideBusyProcessesThatThrashTheCache) {
  write("thrash.c",
        "#include <stdlib.h>\nint main(void) { volatile char *m = malloc(1 << 26);"
        "for (unsigned at = 0;; at = at * 1664525 + 1013904223) m[at >> 6]++; }");
  ASSERT_EQ(run({words_of("cc -O2 thrash.c -o thrash"), at(".")}).status, 0);
  const auto match = match_of_thinkers("--game rps:rounds=5 --games 4 --jobs 4");
  std::deque<Process> busy;
  while (busy.size() < 8) busy.emplace_back(Command{{at("thrash")}});
  const auto played = run(match);
  busy.clear();
  expect_no_forfeit_and_a_proof(played);
}

TEST_F(BotClock, AStopCostsATimedBotNothing) { expect_a_stop_to_cost_nothing(2s); }

using SlowBotClock = BotClock;

TEST_F(SlowBotClock, NorDoesAStopOfAMinute) { expect_a_stop_to_cost_nothing(60s); }

TEST_F(BotClock, ABotThatTakesAllThatItIsOfferedKeepsTheGamesLimitToo) {
  compile_cpp("bot.so", thinker("turn.time_left().count() > 0"), {"-O1"});
  const auto match = json(
      "match bot.so fixed --game rps:rounds=300 --games 1 --game-time 500ms --first-move-time "
      "100ms");
  EXPECT_EQ(match["bots"][0]["forfeits"], 0) << match;
}

TEST_F(BotClock, ABotIsToldItsLimits) {
  bot("bot.so", R"(
    const int64_t left = arena_time_left(turn), limit = arena_moves_made(turn) ? 40000 : 700000;
    assert(arena_move_time(turn) == 40000 && arena_first_move_time(turn) == 700000);
    assert(arena_game_time(turn) == 3000000 && left < limit && left > limit / 2);
    return 0;)");
  const auto match = json(
      "match bot.so fixed --game rps:rounds=3 --games 1 --move-time 40ms --first-move-time 0.7s "
      "--game-time 3s");
  EXPECT_EQ(match["bots"][0]["forfeits"], 0) << match;
}

TEST_F(BotClock, TheFirstMovesLimitCoversCreatingTheBotToo) {
  bot("bot.so", "if (!arena_moves_made(turn)) burn(); return 0;",
      "static void burn() { for (clock_t end = clock() + 150000; clock() < end;) {} }",
      ".create = (void *)burn");
  const auto first_forfeit = [&](const std::string& flags) {
    return json("match bot.so fixed --game rps:rounds=2 --games 1 " + flags)["bots"][0].value(
        "first_forfeit", Json());
  };
  EXPECT_EQ(first_forfeit(""), Json());
  EXPECT_GT(json("check bot.so --game rps:rounds=2")["bots"][0]["first_move"], 0.25);
  // Only an overrun of ten times the limit is judged on a busy machine.
  EXPECT_THAT(first_forfeit("--first-move-time 10ms").dump(),
              HasSubstr("the 10ms of CPU time allowed for its creation and first move"));
}

TEST_F(BotClock, ASleepUntilATimeOnTheBotsClockEnds) {
  bot("bot.so", R"(
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    end.tv_nsec += 1000;
    return clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, 0);)");
  EXPECT_THAT(verdict("bot.so --set rounds=3"), is_verdict("ok"));
}

}  // namespace
}  // namespace arena::test
