// Under tight limits of the machine, a command gives the result that it gives without them.
#include <fcntl.h>
#include <fmt/core.h>
#include <grp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <unistd.h>

#include <deque>
#include <fstream>

#include "base/words.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

// A new control group of version 1, below the test's own. The command runs in a group below that
// again, so the limit is an ancestor's.
class ControlGroup {
 public:
  explicit ControlGroup(const std::string& controller) {
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
      const auto fields = split(line, ':');
      if (std::ranges::count(split(fields.at(1), ','), controller) == 0) continue;
      const auto folder =
          fmt::format("/sys/fs/cgroup/{}{}/arena-test-{}", controller, fields.at(2), getpid());
      std::error_code refused;
      if (fs::create_directories(folder + "/inner", refused)) folder_ = folder;
    }
  }
  ControlGroup(const ControlGroup&) = delete;
  ControlGroup& operator=(const ControlGroup&) = delete;
  ~ControlGroup() {
    if (!exists()) return;
    eventually([&] { return rmdir((folder_ / "inner").c_str()) == 0; });
    rmdir(folder_.c_str());
  }

  bool exists() const { return !folder_.empty(); }
  void set(const char* file, std::int64_t value) const { std::ofstream(folder_ / file) << value; }
  std::string get(const std::string& file) const { return contents_of(folder_ / file); }
  std::function<void()> joining() const {
    return [file = folder_ / "inner/cgroup.procs"] {
      if (!write_all(open(file.c_str(), O_WRONLY | O_CLOEXEC), "0")) _exit(99);
    };
  }

 private:
  fs::path folder_;
};

constexpr const char* no_groups = "It needs the right to make control groups of version 1.";

std::function<void()> limiting(int resource, rlim_t amount) {
  return [=] {
    const rlimit limit{amount, amount};
    if (setrlimit(resource, &limit) != 0) _exit(99);
  };
}

class TightRoom : public Desk {
 protected:
  Finished run_under(const std::function<void()>& limit, const std::string& line) const {
    auto limited = command(words_of(line));
    limited.before_exec = limit;
    return run(limited);
  }

  // Runs a contest of the folder "entries" with and without the limit. Returns what it printed to
  // standard error with the limit.
  std::string expect_same_contest(const std::function<void()>& limit, const std::string& flags) {
    const auto line = "run --bots entries --seed 1 " + flags;
    const auto name = std::to_string(++runs_);
    const auto tight = run_under(limit, fmt::format("{} --json --out tight{}.db", line, name));
    EXPECT_EQ(tight.status, 0) << tight.err;
    if (tight.status != 0) return tight.err;
    const auto free = json(fmt::format("{} --out free{}.db", line, name));
    EXPECT_EQ(Json::parse(tight.out)["digest"], free["digest"]);
    EXPECT_THAT(Json::parse(tight.out).at("rejected"), IsEmpty());
    return tight.err;
  }

  void expect_contest_with_few_descriptors(int count, const std::string& flags) {
    const auto limit = limiting(RLIMIT_NOFILE, count);
    EXPECT_THAT(expect_same_contest(limit, "--game rps:rounds=2 --games 4 --jobs 16 " + flags),
                HasSubstr(fmt::format("instead of 16, because `ulimit -n` is {}.\n", count)));
    for (const char* line : {"verify tight1.db --jobs 16", "report tight1.db --out page.html"}) {
      const auto finished = run_under(limit, line);
      EXPECT_EQ(finished.status, 0) << line << ": " << finished.err;
    }
  }

  // Bytes after the end of a library change its hash, so each entry is checked and stored apart.
  void enter_libraries(int count) const {
    const auto library = contents_of(shipped_dir / "bots/random.so");
    for (int index = 0; index < count; ++index)
      write(fmt::format("entries/bot{}.so", index), library + std::to_string(index));
  }

  // Each source has another comment, so that none is taken from the compiler's cache.
  void enter_source(const std::string& name) const {
    write("entries/" + name + ".c",
          fmt::format("#include <arena/bot.h>\n// {}\n"
                      "static arena_move choose(void *s, arena_turn *t) {{\n"
                      "  (void)s; return arena_legal_move(t, 0);\n}}\n"
                      "ARENA_BOT(.games = \"*\", .choose = choose)\n",
                      name));
  }

  // These bots always play move 1. They fill a table of 50 MiB once the opponent has played that
  // move `after` times in a row.
  void enter_large_bots(int count, int after = 0) const {
    bot("large.so", fmt::format("static char *volatile table;\n"
                                "int streak = 0;\n"
                                "while (arena_their_move(turn, streak) == 1) ++streak;\n"
                                "if (!table && streak >= {} && (table = malloc(50 << 20)))\n"
                                "  for (long at = 0; at < 50 << 20; at += 4096) table[at] = 1;\n"
                                "return 1;",
                                after));
    for (int index = 0; index < count; ++index)
      write(fmt::format("entries/large{}.so", index), contents_of(at("large.so")));
  }

 private:
  int runs_ = 0;
};

constexpr const char* short_games = " --game rps:rounds=2 --move-time 20s --game-time 20s";

TEST_F(TightRoom, MoreEntriesThanDescriptorsPlayAndAreVerified) {
  enter_libraries(40);
  expect_contest_with_few_descriptors(36, "--format knockout");
}

TEST_F(TightRoom, ARoundRobinIsPlayedInSmallerHeats) {
  enter_libraries(8);
  expect_contest_with_few_descriptors(64, "");
}

using SlowTightRoom = TightRoom;

TEST_F(SlowTightRoom, AClassOf120PlaysWith64Descriptors) {
  enter_libraries(100);
  for (int index = 0; index < 20; ++index) enter_source(fmt::format("source{}", index));
  expect_contest_with_few_descriptors(64, "--format swiss");
}

TEST_F(TightRoom, WithoutRoomForOneGameTheLimitIsNamed) {
  const auto refused = run_under(limiting(RLIMIT_NOFILE, 16), "match random random --game nim");
  EXPECT_EQ(refused.status, 3);
  EXPECT_EQ(refused.out, "");
  EXPECT_THAT(refused.err, AllOf(HasSubstr("`ulimit -n` is 16"), HasSubstr("Raise that limit")));
}

TEST_F(TightRoom, TheLimitOnProcessesDoesNotBindRoot) {
  if (getuid() != 0 || !trimmed(contents_of("/proc/self/uid_map")).ends_with(" 4294967295"))
    GTEST_SKIP() << "It needs root.";
  const auto match = run_under(limiting(RLIMIT_NPROC, 1), "match random random --game nim");
  EXPECT_EQ(match.status, 0);
  EXPECT_THAT(match.err, Not(HasSubstr("ulimit")));
}

TEST_F(TightRoom, AUsersOtherProcessesCountAgainstTheLimitOnProcesses) {
  if (getuid() != 0) GTEST_SKIP() << "It needs root, to become a user who has no other processes.";
  const auto become_user = [user = static_cast<uid_t>(1'000'000 + getpid())] {
    if (setgroups(0, nullptr) != 0 || setgid(user) != 0 || setuid(user) != 0) _exit(99);
  };
  fs::permissions(at(""), fs::perms::all);
  if (run_under(become_user, "list").status != 0) GTEST_SKIP() << "Others cannot run this build.";
  std::deque<Process> others;
  while (others.size() < 20)
    others.emplace_back(Command{.words = {"sleep", "600"}, .before_exec = become_user});
  enter_libraries(8);
  const auto limit = [&] {
    become_user();
    limiting(RLIMIT_NPROC, 36)();
  };
  EXPECT_THAT(expect_same_contest(limit, "--game rps:rounds=2 --games 4 --jobs 4"),
              HasSubstr("Using 1 job instead of 4, because `ulimit -u` is 36."));
}

TEST_F(TightRoom, AQuotaOfProcessesIsNeverReached) {
  const ControlGroup group("pids");
  if (!group.exists()) GTEST_SKIP() << no_groups;
  enter_libraries(8);
  for (const char* name : {"ann", "bob"}) enter_source(name);
  group.set("pids.max", 24);
  EXPECT_THAT(expect_same_contest(group.joining(), "--game rps:rounds=2 --games 4 --jobs 16"),
              HasSubstr("pids.max is 24"));
  group.set("pids.max", 4);
  const auto refused = run_under(group.joining(), "check random --game nim");
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.err, HasSubstr("pids.max is 4"));
}

TEST_F(TightRoom, LargeBotsTakeTurnsWithinAQuotaOfMemory) {
  const ControlGroup group("memory");
  if (!group.exists()) GTEST_SKIP() << no_groups;
  enter_large_bots(3);
  group.set("memory.limit_in_bytes", 160 << 20);
  EXPECT_THAT(expect_same_contest(group.joining(), std::string("--games 2 --jobs 8") + short_games),
              HasSubstr("memory.limit_in_bytes is 160MiB"));
  EXPECT_THAT(group.get("inner/memory.oom_control"), HasSubstr("oom_kill 0"));
}

// The check's opponent never plays move 1 so often in a row, but the other entrant does.
TEST_F(TightRoom, BotsThatGrowOnlyAfterTheirCheckStillPlay) {
  const ControlGroup group("memory");
  if (!group.exists()) GTEST_SKIP() << no_groups;
  enter_large_bots(2, 30);
  group.set("memory.limit_in_bytes", 160 << 20);
  group.set("inner/memory.swappiness", 0);
  expect_same_contest(group.joining(), "--game rps:rounds=32 --games 4 --jobs 2 --move-time 5s");
  EXPECT_THAT(group.get("inner/memory.oom_control"), Not(HasSubstr("oom_kill 0")));
}

TEST_F(TightRoom, WithoutMemoryForOneGameTheQuotaIsNamedAndNoBotIsBlamed) {
  const ControlGroup group("memory");
  if (!group.exists()) GTEST_SKIP() << no_groups;
  enter_large_bots(2);
  group.set("memory.limit_in_bytes", 80 << 20);
  group.set("inner/memory.swappiness", 0);
  const auto refused = run_under(group.joining(), std::string("run --bots entries") + short_games);
  EXPECT_EQ(refused.status, 3);
  EXPECT_EQ(refused.out, "");
  EXPECT_THAT(refused.err, AllOf(HasSubstr("memory.limit_in_bytes is 80MiB"),
                                 HasSubstr("Raise that limit"), HasSubstr("No bot is to blame")));
}

// Only this command sees the changed files. The bot's request fails either way.
TEST_F(TightRoom, NoBotIsBlamedForAnAllocationThatAStrictKernelMayHaveRefused) {
  if (run({{"unshare", "--mount", "true"}}).status != 0) GTEST_SKIP() << "It needs to mount files.";
  bot("bot.so", "char *volatile table = malloc(1L << 40); return *table;");
  write("mode", "2\n");
  const auto check_with = [&](int grantable_mebibytes) {
    write("meminfo", fmt::format("MemAvailable: 8000000 kB\nCommitLimit: {} kB\n"
                                 "Committed_AS: 1000000 kB\n",
                                 1'000'000 + 1024 * grantable_mebibytes));
    const auto show_files = [&] {
      if (unshare(CLONE_NEWNS) != 0 || mount("", "/", "", MS_REC | MS_PRIVATE, "") != 0 ||
          mount(at("mode").c_str(), "/proc/sys/vm/overcommit_memory", "", MS_BIND, "") != 0 ||
          mount(at("meminfo").c_str(), "/proc/meminfo", "", MS_BIND, "") != 0) {
        _exit(99);
      }
    };
    return run_under(show_files, "check bot.so --game rps --memory 256MiB");
  };
  EXPECT_THAT(check_with(1000).out, HasSubstr("bot: memory"));
  const auto short_of_memory = check_with(200);
  EXPECT_EQ(short_of_memory.status, 3);
  EXPECT_THAT(short_of_memory.err, HasSubstr("vm.overcommit_memory is 2"));
}

// The bot is stopped for longer than it may think and sleep together.
TEST_F(TightRoom, ABotThatACpuQuotaHoldsUpDoesNotLoseOnTime) {
  const ControlGroup group("cpu");
  if (!group.exists()) GTEST_SKIP() << no_groups;
  bot("bot.so", "while (clock() < 150000) {} return 1;");
  group.set("cpu.cfs_quota_us", 10'000);
  const auto match = run_under(
      group.joining(), "match bot.so fixed --game rps:rounds=2 --games 1 --move-time 300ms --json");
  EXPECT_EQ(Json::parse(match.out)["bots"][0]["score"], 2) << match.err;
  EXPECT_THAT(group.get("cpu.stat"), Not(HasSubstr("nr_throttled 0")));
}

}  // namespace
}  // namespace arena::test
