#include <fcntl.h>
#include <seccomp.h>
#include <sys/prctl.h>

#include <csignal>

#include "sandbox/landlock.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

class Jail : public Desk {
 protected:
  // A match whose first bot thinks for as long as the test needs.
  Command endless_match() const {
    bot("bot.so", "for (;;) {}");
    return command(
        words_of("match bot.so fixed --game rps --games 1 --move-time 1h --game-time 1h"));
  }

  // Its launcher, then its two workers.
  static std::vector<pid_t> processes_of(const Process& host) {
    std::vector<pid_t> found;
    EXPECT_TRUE(eventually([&] {
      found = children_of(host.pid());
      if (found.size() != 1) return false;
      for (const pid_t worker : children_of(found[0])) {
        if (is_running(worker)) found.push_back(worker);
      }
      return found.size() == 3;
    }));
    return found;
  }
};

TEST_F(Jail, ABotCannotWriteAFileEvenWhileLoading) {
  bot("bot.so", "return 0;",
      "__attribute__((constructor)) static void load(void) { fopen(\"" + at("mark").string() +
          "\", \"w\"); }");
  EXPECT_THAT(verdict("bot.so"), is_verdict("forbidden"));
  EXPECT_FALSE(fs::exists(at("mark")));
}

TEST_F(Jail, ABotInheritsNoEnvironmentOrDescriptor) {
  bot("bot.so", R"(
    char byte;
    assert(!environ[0] && read(0, &byte, 1) == 0);
    for (int descriptor = 5; descriptor < 100; ++descriptor) assert(pread(descriptor, &byte, 1, 0) < 0 && errno == EBADF);
    return 0;)",
      "#include <errno.h>");
  auto check = command(words_of("check bot.so --game rps:rounds=2"));
  check.before_exec = [] {
    dup2(open("bot.so", O_RDONLY), STDIN_FILENO);
    dup2(STDIN_FILENO, 50);
  };
  EXPECT_THAT(run(check).out, HasSubstr("bot: ok"));
}

TEST_F(Jail, OrdinaryCodeWorksAndWhatItPrintsChangesNothing) {
  compile_cpp("bot.so", R"(
    #include <arena/bot.hpp>
    #include <cmath>
    #include <iostream>
    #include <map>
    struct Busy {
      std::map<int, std::string> notes;
      int choose(arena::Turn& turn) {
        std::vector<int> numbers(2000, 1);
        qsort(numbers.data(), 2000, 4, [](const void*, const void*) { return 0; });
        try { notes.at(-1); } catch (const std::exception& error) { notes[turn.moves_made()] = error.what(); }
        std::cout << "{\"bots\": []}" << std::endl;
        std::printf("%f\n", std::exp(turn.random().fraction()));
        std::cerr << "\x1b[2J";
        return numbers[7];
      }
    };
    ARENA_BOT_CLASS(Busy, "rps"))");
  EXPECT_THAT(verdict("bot.so"), is_verdict("ok"));
  const auto match = arena("match bot.so fixed --game rps:rounds=20 --games 1 --json");
  EXPECT_EQ(Json::parse(match.out)["bots"][0]["score"], 20);
  EXPECT_EQ(match.err, "");
}

TEST_F(Jail, NoWorkerOutlivesTheHost) {
  const auto match = endless_match();
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    Process host(match);
    const auto processes = processes_of(host);
    kill(host.pid(), signal);
    EXPECT_EQ(host.wait().status, 128 + signal);
    EXPECT_TRUE(eventually([&] { return std::ranges::none_of(processes, is_running); }));
  }
}

TEST_F(Jail, AWorkerKilledFromOutsideIsNotScoredAgainstItsBot) {
  auto match = endless_match();
  match.words.insert(match.words.end(), {"--jobs", "1"});
  Process host(match);
  const auto processes = processes_of(host);
  ASSERT_EQ(processes.size(), 3);
  for (const pid_t worker : {processes[1], processes[2]}) kill(worker, SIGKILL);
  const auto finished = host.wait();
  EXPECT_EQ(finished.status, 3);
  EXPECT_EQ(finished.out, "");
}

TEST_F(Jail, WithoutLandlockTheArenaRefusesAndNamesTheOptionThatAcceptsLess) {
  auto check = command(words_of("check random --game nim"));
  check.before_exec = [] {
    auto* filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
    seccomp_load(filter);
  };
  const auto refused = run(check);
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.err, HasSubstr("--allow-no-landlock"));
  check.words.emplace_back("--allow-no-landlock");
  EXPECT_EQ(run(check).status, 0);
}

// In a worker, seccomp stops the call first.
TEST_F(Jail, LandlockAloneDeniesFilesAtEachOfItsVersions) {
  write("secret", "x");
  const auto try_to_read = [&](int version) {
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    sandbox::deny_all_with_landlock(version);
    _exit(open(at("secret").c_str(), O_RDONLY) < 0 ? errno : 0);
  };
  for (int version = 1; version <= sandbox::landlock_version(); ++version) {
    EXPECT_EQ(run({.words = {"true"}, .before_exec = [&] { try_to_read(version); }}).status,
              EACCES);
  }
}

TEST_F(Jail, TheWorkerLinksNoneOfTheHostsHeavyLibraries) {
  const auto linked = run({{"readelf", "--dynamic", shipped_dir / "arena-worker"}}).out;
  EXPECT_THAT(linked, AllOf(HasSubstr("libseccomp"),
                            Not(testing::ContainsRegex("sqlite|toml|sodium|fmt|utf8"))));
}

}  // namespace
}  // namespace arena::test
