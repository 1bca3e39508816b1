#include <sys/resource.h>

#include <csignal>
#include <random>
#include <thread>

#include "base/error.hpp"
#include "engine/store/summary.hpp"
#include "support/class_of_three.hpp"

namespace arena::test {
namespace {

class Interruption : public ClassOfThree {
 protected:
  // Read beside the run that writes them.
  std::int64_t games_so_far() const {
    try {
      return summarise(store::Results(at("cup.db"), store::Results::Access::read)).games;
    } catch (const InputError&) {
      return 0;  // the run has not made the file yet
    }
  }

  void expect_the_result_of_a_clean_run(const std::string& flags) const {
    const auto kept = games_so_far();
    const auto continued = json(line(flags + " --out cup.db"));
    const auto clean = json(line(flags + " --out clean.db"));
    EXPECT_GT(kept, 0);
    EXPECT_LT(kept, clean["games"]);
    EXPECT_EQ(continued["games_played_now"], clean["games"].get<int>() - kept);
    EXPECT_EQ(continued["digest"], clean["digest"]);
    EXPECT_EQ(continued["standings"], clean["standings"]);
    EXPECT_FALSE(fs::exists(at("cup.db-wal")));
  }

  // Every other run is killed as it starts, and the rest once they have stored a game.
  void kill_again_and_again(const std::string& flags, int times) const {
    std::mt19937 dice(1);
    for (int kills = 0; kills < times; ++kills) {
      const auto before = games_so_far();
      Process host(command(words_of(line(flags + " --out cup.db --lanes 1"))));
      if (kills % 2 == 1) {
        ASSERT_TRUE(eventually([&] { return games_so_far() > before; }));
      }
      std::this_thread::sleep_for(std::chrono::microseconds(dice() % 40'000));
      kill(host.pid(), SIGKILL);
      const auto killed = host.wait();
      ASSERT_EQ(killed.status, 128 + SIGKILL) << killed.err;
      ASSERT_GE(games_so_far(), before);
    }
  }
};

TEST_F(Interruption, KillsAtRandomMomentsLoseNothing) {
  const std::string flags = "--seed 1 --games 400";
  ASSERT_NO_FATAL_FAILURE(kill_again_and_again(flags, 6));
  expect_the_result_of_a_clean_run(flags);
}

TEST_F(Interruption, TheEndedGamesOfAHeatAreSavedWhileItWaitsForAMove) {
  // No check meets this opponent, and few games last for 30 rounds.
  const std::string password = "\"110100010111001011010001101011\"";
  bot("pair/teller.so", "return " + password + "[arena_moves_made(turn) % 30] - '0';");
  bot("pair/stuck.so",
      "int same = 0; for (int at = 0; at < 30 && arena_moves_made(turn) == 30; ++at)"
      "same += arena_their_move(turn, 29 - at) == " +
          password +
          "[at] - '0';"
          "if (same == 30) pause(); return 0;");
  for (const std::string start : {"run --bots pair", "match pair/teller.so pair/stuck.so"}) {
    for (const auto& file : words_of("cup.db cup.db-wal")) fs::remove(at(file));
    const Process host(
        command(words_of(start + " --game ipd:stop_chance=0.05 --games 60 --seed 1 --jobs 1 "
                                 "--move-time 1h --game-time 1h --out cup.db")));
    EXPECT_TRUE(eventually([&] { return games_so_far() > 0; })) << start;
    EXPECT_LT(games_so_far(), 60);
  }
}

TEST_F(Interruption, AdmissionsAndRejectionsOutliveAKillDuringTheChecks) {
  bot("entries/crash.so", "if (arena_moves_made(turn) == 7) abort(); return 0;");
  bot("entries/zed.so", "pause(); return 0;");
  const auto flags = line("--seed 1 --jobs 1 --move-time 1h --game-time 1h --out ");
  {
    const Process host(command(words_of(flags + "cup.db")));
    ASSERT_TRUE(eventually([&] {
      try {
        const store::Database file(at("cup.db"), store::Database::AsSnapshot());
        return store::Statement(file, "SELECT count(*) FROM checks WHERE passed OR rejected")
                   .first_integer() == 4;
      } catch (const std::exception&) {
        return false;  // the run has not made the table yet
      }
    }));
  }
  EXPECT_THAT(refusal("standings cup.db"), HasSubstr("holds no results yet"));
  const auto first_check = [&](const char* sql) {
    const store::Database file(at("cup.db"), store::Database::AsSnapshot());
    return store::Statement(file, sql).first_integer();
  };
  // A second check would never measure the very same nanoseconds.
  const auto measured = first_check("SELECT sum(cpu_time_ns) FROM checks WHERE passed");
  fs::remove(at("entries/zed.so"));
  const auto continued = json(flags + "cup.db");
  EXPECT_EQ(first_check("SELECT sum(cpu_time_ns) FROM entrants"), measured);
  const auto clean = json(flags + "clean.db");
  EXPECT_EQ(continued["rejected"], clean["rejected"]);
  EXPECT_EQ(continued["digest"], clean["digest"]);
  const auto record_of_crash = [&](const char* file) {
    return store::Results(at(file), store::Results::Access::read)
        .setup()
        .entry_report_of("crash")
        ->failed_game;
  };
  EXPECT_THAT(record_of_crash("cup.db"), AllOf(Not(IsEmpty()), record_of_crash("clean.db")));
}

using SlowInterruption = Interruption;

// Each check and each of the usual heats takes longer than a run lives.
TEST_F(SlowInterruption, RunsThatAreKilledAfterTwoSecondsFinishTheWorkBetweenThem) {
  bot("entries/ann.so", "usleep(3000); return arena_random_below(turn, 3);");
  for (const std::string start :
       {"run --bots entries --games 40", "match entries/ann.so markov --games 120"}) {
    const auto line =
        start + " --game rps:rounds=20 --seed 1 --move-time 10s --game-time 100s --json --out ";
    const auto name = start.substr(0, 3);
    auto brief = command(words_of(line + name + ".db"));
    brief.words = words_of("timeout --signal=KILL 2") + brief.words;
    auto finished = run(brief);
    EXPECT_NE(finished.status, 0);
    for (int runs = 1; finished.status != 0 && runs < 200; ++runs) finished = run(brief);
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_EQ(Json::parse(finished.out)["digest"],
              Json::parse(arena(words_of(line + name + "-clean.db")).out)["digest"]);
  }
}

TEST_F(SlowInterruption, FortyKillsAtRandomMomentsLoseNothing) {
  const std::string flags = "--seed 1 --games 2000";
  ASSERT_NO_FATAL_FAILURE(kill_again_and_again(flags, 40));
  expect_the_result_of_a_clean_run(flags);
}

TEST_F(SlowInterruption, KillsInASwissAndAKnockoutLoseNothing) {
  for (const auto& name : words_of("eve fay gil hal")) {
    copy_house_bot("random", "entries/" + name + ".so");
  }
  write("arena.toml",
        "[[stage]]\nformat = 'swiss'\ngames = 8\n[[stage]]\nformat = 'knockout'\ngames = 500");
  const auto stages = [](const std::string& file) {
    return "run --bots entries --game rps:rounds=20 --seed 1 --out " + file;
  };
  for (std::int64_t games = 0; games < 100; games = games_so_far()) {
    Process host(command(words_of(stages("cup.db --lanes 1 --jobs 1"))));
    ASSERT_TRUE(eventually([&] { return games_so_far() > games; }));
  }
  EXPECT_EQ(json(stages("cup.db"))["stages"], json(stages("clean.db"))["stages"]);
}

TEST_F(Interruption, AFullDiskIsTheMachinesFaultAndLosesNothing) {
  const std::string flags = "--seed 1 --games 100 --lanes 5";
  for (const rlim_t bytes : {1'000, 50'000, 600'000}) {
    auto cramped = command(words_of(line(flags + " --out cup.db")));
    cramped.before_exec = [&] {
      const rlimit room{bytes, bytes};
      setrlimit(RLIMIT_FSIZE, &room);
    };
    EXPECT_EQ(run(cramped).status, 3) << bytes;
  }
  expect_the_result_of_a_clean_run(flags);
}

TEST_F(Interruption, ASecondRunOnTheFileIsRefusedAndAReaderIsNot) {
  const std::string flags = "--seed 1 --games 2000";
  {
    Process first(command(words_of(line(flags + " --out cup.db --lanes 1 --jobs 1"))));
    ASSERT_TRUE(eventually([&] { return games_so_far() > 0; }));
    EXPECT_THAT(refusal(line(flags + " --out cup.db")), HasSubstr("in use by another run"));
    EXPECT_EQ(json("standings cup.db")["finished"], false);
  }
  expect_the_result_of_a_clean_run(flags);
}

TEST_F(Interruption, RunsThatStartTogetherLeaveOneWholeFile) {
  const auto digest = json(line("--seed 1 --out clean.db"))["digest"];
  const auto same = command(words_of(line("--seed 1 --out cup.db")));
  std::array runs = {Process(same), Process(same), Process(same)};
  const std::array statuses = {runs[0].wait().status, runs[1].wait().status, runs[2].wait().status};
  EXPECT_THAT(statuses, AllOf(testing::Contains(0), testing::Each(testing::AnyOf(0, 2))));
  EXPECT_EQ(json("verify cup.db")["digest"], digest);
}

}  // namespace
}  // namespace arena::test
