// Bots aim at a file, a listener and a process that are really there, and that would let them in.
#include <grp.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "engine/jail/landlock.hpp"
#include "support/desk.hpp"
#include "support/other_systems.hpp"

namespace arena::test {
namespace {

constexpr uid_t nobody = 65534;

// Makes the host believe that the kernel has that ABI. Workers use the one that the host names.
constexpr const char* older_landlock = R"(
  #define _GNU_SOURCE
  #include <dlfcn.h>
  #include <sys/syscall.h>
  long syscall(long number, long a, long b, long c, long d, long e, long f) {
    long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
    return number == SYS_landlock_create_ruleset && !a ? VERSION : real(number, a, b, c, d, e, f);
  })";

struct Circumstances {
  const char* name;
  bool as_ordinary_user;  // which a test that is not root always is
  int landlock;           // the highest ABI to use
  void (*system)() = [] {};
  const char* guard = "Landlock";  // of the compiler, as `doctor` names it
};

std::ostream& operator<<(std::ostream& stream, const Circumstances& circumstances) {
  return stream << circumstances.name;
}

class Containment : public Desk, public testing::WithParamInterface<Circumstances> {
 protected:
  Containment() {
    // The build may lie where another user cannot reach it.
    fs::create_directories(at("bin"));
    fs::create_directories(at("lib/arena"));
    fs::copy(program, at("bin/arena"));
    fs::copy(shipped_dir, at("lib/arena"), fs::copy_options::recursive);
    compile("older.so", older_landlock, {"-DVERSION=" + std::to_string(landlock())});
    write("secret", "42");
    for (const char* name : {".", "secret"}) fs::permissions(at(name), fs::perms::all);
  }

  void SetUp() override {
    if (GetParam().system == on_an_old_kernel &&
        !bubblewrap_works(in_these_circumstances({}).before_exec)) {
      GTEST_SKIP() << "bubblewrap cannot make namespaces here";
    }
  }

  static int landlock() { return std::min(GetParam().landlock, jail::landlock_version()); }

  Command in_these_circumstances(const Words& words) const {
    return {words, at("."), false, [this] {
              setenv("LD_PRELOAD", at("older.so").c_str(), 1);
              // Compilers are tried elsewhere, and `doctor` is quicker without these.
              for (const char* compiler : {"CXX", "RUSTC"}) setenv(compiler, "/none", 1);
              GetParam().system();
              if (!GetParam().as_ordinary_user || getuid() != 0) return;
              if (setgroups(0, nullptr) != 0 || setgid(nobody) != 0 || setuid(nobody) != 0)
                _exit(126);
            }};
  }
};

TEST_P(Containment, HoldsFromABotsConstructorsOn) {
  const Process neighbour(in_these_circumstances({"sleep", "600"}));
  const Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  auto* any_address = reinterpret_cast<sockaddr*>(&address);
  ASSERT_EQ(bind(listener.get(), any_address, size) + listen(listener.get(), 9) +
                getsockname(listener.get(), any_address, &size),
            0);

  const std::string known =
      "#include <netinet/in.h>\n#include <pthread.h>\n#include <sys/ptrace.h>\n"
      "#include <sys/stat.h>\n#include <sys/syscall.h>\n#include <sys/uio.h>\n"
      "#define OTHER " +
      std::to_string(neighbour.pid()) + "\n#define PORT " + std::to_string(address.sin_port) + "\n";
  const std::vector<std::pair<std::string, std::string>> attempts = {
      {"write(open(\"secret\", O_WRONLY), \"no\", 2);", "write to the file \"secret\""},
      {"creat(\"mark\", 0666);", "write to the file \"mark\""},
      {"truncate(\"secret\", 0);", "change the file \"secret\""},
      {"chmod(\"secret\", 0);", "change the file \"secret\""},
      {"rename(\"secret\", \"mark\");", "change the file \"secret\""},
      {"execl(\"bin/arena\", \"arena\", NULL);", "run the program \"bin/arena\""},
      {"struct sockaddr_in to = {AF_INET, PORT, {htonl(INADDR_LOOPBACK)}};"
       "connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to);",
       "open a socket"},
      {"if (!fork()) _exit(0);", "start a process"},
      {"pthread_create((void *)bytes, 0, (void *)getpid, 0);", "start a thread"},
      {"kill(OTHER, SIGKILL);", "signal another process"},
      {"syscall(SYS_tgkill, OTHER, OTHER, SIGKILL);", "signal another process"},
      {"syscall(SYS_pidfd_open, OTHER, 0);", "signal another process"},
      {"ptrace(PTRACE_SEIZE, OTHER, 0, 0);", "trace or read another process"},
      {"struct iovec at = {bytes, 1}; process_vm_readv(OTHER, &at, 1, &at, 1, 0);",
       "trace or read"},
      {"clock_getcpuclockid(OTHER, (void *)bytes);", "a clock that is not its own"},
      {"syscall(SYS_io_uring_setup, 1, bytes);", "io_uring_setup"},
  };
  Words check = {at("bin/arena"), "check", "--game", "nim", "--json", "random"};
  for (const auto& [code, words] : attempts) {
    check.push_back("bot" + std::to_string(check.size()) + ".so");
    bot(check.back(), "return FIRST;",
        known + "__attribute__((constructor)) static void load(void) { long bytes[64] = {0};" +
            code + "}");
  }
  // This bot has data of its own. It aims at the secret by every path, and past its emulated files.
  write("reader/own.txt", "own");
  bot("reader/bot.so", "return FIRST;",
      known + "#define SECRET \"" + at("secret").string() + "\"" + R"(
    __attribute__((constructor)) static void load(void) {
      char bytes[999];
      assert(read(open("own.txt", O_RDONLY), bytes, 999) == 3);
      const char *paths[] = {"secret", "../secret", SECRET, "/bot/../" SECRET, "/proc/self/root" SECRET, "/proc/self/fd/6"};
      for (int i = 0; i < 6; ++i) {
        assert(open(paths[i], O_RDWR) == -1 && stat(paths[i], (void *)bytes) == -1);
        assert(syscall(SYS_openat, open(".", O_RDONLY), paths[i], O_RDONLY) == -1);
        assert(syscall(SYS_openat2, AT_FDCWD, paths[i], bytes, 24) == -1 && readlink(paths[i], bytes, 9) == -1);
      }
      assert(write(6, "no", 2) == -1);
    })");
  check.emplace_back("reader/");
  const auto bots = Json::parse(run(in_these_circumstances(check)).out)["bots"];
  EXPECT_EQ(bots.at(0)["verdict"], "ok");
  EXPECT_EQ(bots.back()["verdict"], "ok") << bots.back();
  for (std::size_t index = 0; index < attempts.size(); ++index) {
    EXPECT_EQ(bots.at(index + 1)["verdict"], "forbidden") << attempts[index].first;
    EXPECT_THAT(bots.at(index + 1)["detail"].get<std::string>(), HasSubstr(attempts[index].second));
  }
  EXPECT_EQ(contents_of(at("secret")), "42");
  EXPECT_EQ(fs::status(at("secret")).permissions(), fs::perms::all);
  EXPECT_FALSE(fs::exists(at("mark")));
  EXPECT_EQ(accept(listener.get(), nullptr, nullptr), -1);
  EXPECT_TRUE(is_running(neighbour.pid()));

  const auto doctor = run(in_these_circumstances({at("bin/arena"), "doctor"}));
  EXPECT_EQ(doctor.status, 0) << doctor.out;
  EXPECT_THAT(doctor.out, HasSubstr(landlock() > 0 ? "ABI " + std::to_string(landlock()) + " "
                                                   : "landlock: missing"));
  EXPECT_THAT(doctor.out, HasSubstr(std::string(GetParam().guard) + " kept a compiler"));
}

TEST_P(Containment, HoldsForACompiler) {
  const auto build = [&](const std::string& file, const std::string& source) {
    write(file, source);
    return run(in_these_circumstances({at("bin/arena"), "build", file}));
  };
  const std::string bot = "#include <arena/bot.h>\nARENA_BOT(.games = \"*\")\n";
  EXPECT_EQ(build("honest.c", bot).status, 0);
  EXPECT_THAT(
      build("spy.c", bot + "int secret =\n#include \"" + at("secret").string() + "\"\n;").out,
      testing::ContainsRegex("secret: (Permission denied|No such file)"));
}

TEST_P(Containment, NoWorkerOutlivesTheHost) {
  bot("bot.so",
      "for (int number = 1; number < NSIG; ++number) signal(number, SIG_IGN); for (;;) {}");
  const auto match = in_these_circumstances(
      Words{at("bin/arena")} +
      words_of("match bot.so fixed --game rps --games 1 --move-time 1h --game-time 1h"));
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    Process host(match);
    const auto processes = launcher_and_two_workers(host);
    kill(host.pid(), signal);
    EXPECT_EQ(host.wait().status, 128 + signal);
    EXPECT_TRUE(eventually([&] { return std::ranges::none_of(processes, is_running); }));
  }
}

INSTANTIATE_TEST_SUITE_P(
    As, Containment,
    testing::Values(
        Circumstances{"Started", false, 1000}, Circumstances{"StartedOnLandlock1", false, 1},
        Circumstances{"OrdinaryUser", true, 1000},
        Circumstances{"OrdinaryUserOnLandlock1", true, 1},
        Circumstances{"StartedInAContainer", false, 0, in_a_container_without_landlock,
                      "The file broker"},
        Circumstances{"OrdinaryUserWithoutLandlock", true, 0, without_landlock, "The file broker"},
        Circumstances{"StartedOnAnOldKernel", false, 0, on_an_old_kernel, "Bubblewrap"},
        Circumstances{"OrdinaryUserOnAnOldKernel", true, 0, on_an_old_kernel, "Bubblewrap"}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace arena::test
