// A verdict on a source is about the source. What the machine does to a compiler gives another try,
// or status 3.
#include <fcntl.h>
#include <seccomp.h>
#include <sys/resource.h>

#include <csignal>
#include <set>

#include "support/source_desk.hpp"

namespace arena::test {
namespace {

class CompilersMachine : public SourceDesk {
 protected:
  // Makes 10 to the power of `depth` copies of the text.
  static std::string repeated(int depth, const std::string& text) {
    std::string calls;
    for (int level = 0; level < depth; ++level) calls += "T(";
    return calls + text + std::string(depth, ')');
  }
  static constexpr const char* ten_times = "#define T(x) x x x x x x x x x x\n";

  Finished build_under(int resource, rlim_t amount, const std::string& line) const {
    auto build = command(words_of("build " + line));
    build.before_exec = [=] {
      const rlimit limit{amount, amount};
      setrlimit(resource, &limit);
    };
    return run(build);
  }

  // The limit is enough for a small source, so a sample does not show it.
  void expect_no_verdict_under(int resource, rlim_t amount, const std::string& source,
                               const std::string& advice) const {
    write("small.c", source_playing("0"));
    EXPECT_EQ(build_under(resource, amount, "small.c").status, 0);
    write("ann.c", source);
    const auto limited = build_under(resource, amount, "ann.c");
    EXPECT_EQ(limited.status, 3) << limited.out;
    EXPECT_THAT(limited.err, HasSubstr(advice));
    EXPECT_EQ(arena("build ann.c").status, 0);
  }

  // Sends the signal to the process that many levels below the arena, in each of its first tries.
  Finished build_and_signal(std::size_t level, int signal, std::size_t tries) const {
    fs::remove_all(at(".cache"));
    write("tool",
          "#!/bin/sh\ncase \"$*\" in *ann.c*) sleep 0.3 || exit 1;; esac\nexec cc \"$@\"\n");
    fs::permissions(at("tool"), fs::perms::owner_all);
    write("ann.c", source_playing("0"));
    Process host({Words{"env", "CC=./tool"} + command({"build", "ann.c"}).words, at(".")});
    std::set<pid_t> signalled;
    EXPECT_TRUE(eventually([&] {
      const auto line = compiling_processes(host);  // the jail, the script and its sleep
      if (line.size() == 3 && signalled.insert(line[level]).second) kill(line[level], signal);
      return signalled.size() == tries || !is_running(host.pid());
    }));
    return host.wait();
  }
};

TEST_F(CompilersMachine, ACompilerThatIsKilledIsTriedAgain) {
  for (const std::size_t level : {1, 2}) {
    const auto built = build_and_signal(level, SIGKILL, 2);
    EXPECT_EQ(built.status, 0) << built.out << built.err;
  }
}

TEST_F(CompilersMachine, OneThatIsAlwaysKilledGivesNoVerdictAndIsNotRemembered) {
  for (const int signal : {SIGKILL, SIGTERM, SIGSEGV}) {
    const auto built = build_and_signal(2, signal, 100);
    EXPECT_EQ(built.status, 3) << built.out;
    EXPECT_THAT(built.err, HasSubstr("killed"));
    EXPECT_TRUE(fs::is_empty(at(".cache/arena")));
  }
}

TEST_F(CompilersMachine, TheUsersLimitOnMemoryGivesNoVerdict) {
  const auto hungry = source_playing(repeated(6, "1+") + " 1", ten_times);
  expect_no_verdict_under(RLIMIT_DATA, 60 << 20, hungry, "ulimit -d");
  fs::remove_all(at(".cache"));
  expect_no_verdict_under(RLIMIT_AS, 150 << 20, hungry, "ulimit -v");
}

TEST_F(CompilersMachine, NorDoesTheLimitOnFiles) {
  expect_no_verdict_under(RLIMIT_FSIZE, 1 << 20,
                          source_playing("table[turn->seat]", "char table[2000000] = {1};"),
                          "ulimit -f");
}

TEST_F(CompilersMachine, NorDoesTheLimitOnTheStack) {
  const auto deep = repeated(4, "- ") + "1";
  expect_no_verdict_under(RLIMIT_STACK, 512 << 10, source_playing(deep, ten_times), "ulimit -s");
}

TEST_F(CompilersMachine, NorDoesAFullDisk) {
  write("ann.c", source_playing("0"));
  auto build = command({"build", "ann.c"});
  // Of the programs here, only a compiler opens a file in this way.
  build.before_exec = [] {
    make_fail(SCMP_SYS(openat), ENOSPC, {{2, SCMP_CMP_EQ, O_RDWR | O_CREAT | O_TRUNC, 0}});
  };
  const auto full = run(build);
  EXPECT_EQ(full.status, 3);
  EXPECT_THAT(full.err, HasSubstr("no room in the folder for temporary files"));
}

TEST_F(CompilersMachine, ASourceCannotPassForAFailureOfTheMachine) {
  const std::array sources = {
      "#error No space left on device", "#error cc1: out of memory allocating 65536 bytes",
      "#line 1 \"gcc: fatal error: Killed signal terminated program cc1\\n\"\n#error",
      "__asm__(\".print \\\"as: Too many open files\\\"; .err\");",
      "#define ARENA_SELF \".include \\\"self.s\\\"\"\n__asm__(ARENA_SELF);"};
  write("eve/self.s", ".include \"self.s\"\n");
  for (const std::string source : sources) {
    write("eve/bot.c", source_playing("0", source + "\nconst char *named = \"self.s\";"));
    const auto built = build_under(RLIMIT_AS, rlim_t{900} << 20, "./eve");
    EXPECT_EQ(built.status, 1) << source << built.err;
    EXPECT_THAT(built.out, HasSubstr("It does not compile"));
  }
}

TEST_F(CompilersMachine, TheArenasOwnLimitGivesItsVerdictUnderAWiderOneOfTheUser) {
  write("greedy.c", source_playing(repeated(9, "1+") + " 1", ten_times));
  EXPECT_THAT(build_under(RLIMIT_AS, 900 << 20, "greedy.c --compile-memory 100MiB").out,
              HasSubstr("limit of 100MiB of memory"));
}

TEST_F(CompilersMachine, WhereTracingIsForbiddenTheCompilerIsTakenAtItsWord) {
  write("eve.c", source_playing("0", "#error No space left on device"));
  write("ann.c", source_playing("table[turn->seat]", "char table[2000000] = {1};"));
  for (const auto& [source, status] : {std::pair{"eve.c", 1}, {"ann.c", 3}}) {
    auto build = command({"build", source});
    build.before_exec = [] {
      const rlimit limit{1 << 20, 1 << 20};
      setrlimit(RLIMIT_FSIZE, &limit);
      make_fail(SCMP_SYS(ptrace), EPERM);
    };
    EXPECT_EQ(run(build).status, status) << source;
  }
}

TEST_F(CompilersMachine, ARustupThatIsKilledIsNotAMissingCompiler) {
  write("ann.rs", "arena_bot!(Ann, \"*\");");
  write("rustc", "#!/bin/sh\nkill -9 $$\n");
  fs::permissions(at("rustc"), fs::perms::owner_all);
  EXPECT_EQ(arena_with({"RUSTC=./rustc"}, "build ann.rs").status, 3);
}

}  // namespace
}  // namespace arena::test
