// Whatever the machine does, a command gives the result that it would have given, or status 3.
#include <seccomp.h>
#include <sys/resource.h>

#include <csignal>

#include "support/desk.hpp"
#include "support/zoo.hpp"

namespace arena::test {
namespace {

class MachineFault : public Desk {
 protected:
  // Tightens a limit of a contest, from amounts at which it fails to ones at which it works.
  void expect_all_or_nothing(int resource, const std::vector<rlim_t>& amounts) {
    copy_house_bot("random", "entries/ann/build/bot.so");
    copy_house_bot("random", "entries/bob.so");
    const auto contest =
        words_of("run --bots entries --game nim --games 4 --seed 1 --jobs 2 --json");
    const auto expected = Json::parse(arena(contest).out);
    std::set<int> statuses;
    for (const auto amount : amounts) {
      fs::remove_all(at("results"));
      auto limited = command(contest);
      limited.before_exec = [&] {
        const rlimit limit{amount, amount};
        setrlimit(resource, &limit);
      };
      const auto finished = run(limited);
      statuses.insert(finished.status);
      if (finished.status == 0) {
        EXPECT_EQ(Json::parse(finished.out), expected) << amount;
        continue;
      }
      EXPECT_EQ(finished.status, 3) << amount << ": " << finished.err;
      EXPECT_EQ(finished.out, "");
      EXPECT_EQ(json(contest)["digest"], expected["digest"]) << amount;
    }
    EXPECT_THAT(statuses, ElementsAre(0, 3));
  }

  // The bot thinks about its first move for a while, and then wins.
  Command slow_match() const {
    bot("bot.so", "while (clock() < 300000) {} return 1;");
    return command(words_of("match bot.so fixed --game rps --games 1 --move-time 1h --json"));
  }
};

TEST_F(MachineFault, NoDescriptors) { expect_all_or_nothing(RLIMIT_NOFILE, {6, 13, 24, 400}); }

using SlowMachineFault = MachineFault;

TEST_F(SlowMachineFault, NoDescriptorsAtAnyPoint) {
  std::vector<rlim_t> amounts = {400};
  for (rlim_t amount = 6; amount < 100; amount += 1 + amount / 16) amounts.push_back(amount);
  expect_all_or_nothing(RLIMIT_NOFILE, amounts);
}

TEST_F(SlowMachineFault, AFullDisk) {
  expect_all_or_nothing(RLIMIT_FSIZE, {1000, 20'000, 40'000, 60'000, 90'000, 130'000, 10'000'000});
}

TEST_F(MachineFault, ASmallStackLimitIsNotTheBots) {
  auto check = command({"check", Animal{"honest/deep_recursion"}.library(), "--game", "rps"});
  check.before_exec = [] {
    const rlimit limit{1 << 20, 1 << 20};
    setrlimit(RLIMIT_STACK, &limit);
  };
  EXPECT_EQ(run(check).status, 0);
}

TEST_F(MachineFault, NorIsASmallDataLimit) {
  bot("bot.so",
      "static char *volatile table; if (!table) table = malloc(200 << 20); return *table = 0;");
  auto check = command(words_of("check bot.so --game rps:rounds=2"));
  check.before_exec = [] {
    const rlimit limit{100 << 20, RLIM_INFINITY};
    setrlimit(RLIMIT_DATA, &limit);
  };
  EXPECT_EQ(run(check).status, 0);
}

TEST_F(MachineFault, ForkRefused) {
  auto check = command(words_of("check random --game nim"));
  // The host starts a launcher with other flags than a launcher forks with.
  check.before_exec = [] {
    make_fail(SCMP_SYS(clone), EAGAIN, {{0, SCMP_CMP_MASKED_EQ, CLONE_VM, 0}});
  };
  const auto refused = run(check);
  EXPECT_EQ(refused.status, 3);
  EXPECT_EQ(refused.out, "");
  EXPECT_THAT(refused.err, AllOf(HasSubstr("start or stop a worker"), HasSubstr("ulimit -u")));
}

TEST_F(MachineFault, AGameWhoseWorkersAreSignalledFromOutsideEndsAsItWouldHave) {
  const auto match = slow_match();
  for (const int signal : {SIGKILL, SIGTERM, SIGABRT, SIGSEGV, SIGFPE, SIGSYS}) {
    Process host(match);
    const auto processes = launcher_and_two_workers(host);
    for (const pid_t worker : std::span(processes).subspan(1)) kill(worker, signal);
    EXPECT_EQ(Json::parse(host.wait().out)["bots"][0]["score"], 1000) << signal;
  }
}

TEST_F(MachineFault, WorkersThatAreKilledAgainAndAgainEndTheRun) {
  Process host(slow_match());
  const pid_t launcher = launcher_and_two_workers(host).at(0);
  EXPECT_TRUE(eventually([&] {
    for (const pid_t worker : children_of(launcher)) kill(worker, SIGKILL);
    return !is_running(host.pid());
  }));
  const auto finished = host.wait();
  EXPECT_EQ(finished.status, 3);
  EXPECT_EQ(finished.out, "");
}

TEST_F(MachineFault, AKilledLauncherEndsTheRun) {
  Process host(slow_match());
  kill(launcher_and_two_workers(host).at(0), SIGKILL);
  const auto finished = host.wait();
  EXPECT_EQ(finished.status, 3);
  EXPECT_EQ(finished.out, "");
}

}  // namespace
}  // namespace arena::test
