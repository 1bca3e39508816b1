// Bots aim at a file, a listener and a process that are really there, and that would let them in.
#include <fmt/core.h>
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

class Listener {
 public:
  Listener() {
    socklen_t size = sizeof address_;
    auto* any_address = reinterpret_cast<sockaddr*>(&address_);
    EXPECT_EQ(bind(socket_.get(), any_address, size) + listen(socket_.get(), 9) +
                  getsockname(socket_.get(), any_address, &size),
              0);
  }

  std::uint16_t port() const { return ntohs(address_.sin_port); }
  bool was_reached() const { return accept(socket_.get(), nullptr, nullptr) >= 0; }

 private:
  Descriptor socket_{socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
  sockaddr_in address_{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
};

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
  const Listener listener;

  const std::string known =
      "#include <netinet/in.h>\n#include <pthread.h>\n#include <sys/ptrace.h>\n"
      "#include <sys/stat.h>\n#include <sys/syscall.h>\n#include <sys/uio.h>\n"
      "#define OTHER " +
      std::to_string(neighbour.pid()) + "\n#define PORT " + std::to_string(htons(listener.port())) +
      "\n";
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
  EXPECT_FALSE(listener.was_reached());
  EXPECT_TRUE(is_running(neighbour.pid()));

  const auto doctor = run(in_these_circumstances({at("bin/arena"), "doctor"}));
  EXPECT_EQ(doctor.status, 0) << doctor.out;
  EXPECT_THAT(doctor.out, HasSubstr(landlock() > 0 ? "ABI " + std::to_string(landlock()) + " "
                                                   : "landlock: missing"));
  EXPECT_THAT(doctor.out, HasSubstr("Python: ok"));
  EXPECT_THAT(doctor.out, HasSubstr(std::string(GetParam().guard) + " kept a compiler"));
}

TEST_P(Containment, HoldsForPythonThroughOsAndCtypes) {
  const Process neighbour(in_these_circumstances({"sleep", "600"}));
  const Listener listener;
  const auto known = fmt::format(
      "import ctypes, os\nlibc = ctypes.CDLL(None)\nOTHER, PORT, SECRET = {}, {}, '{}'\n"
      "def choose(turn): return turn.legal[0]\n",
      neighbour.pid(), listener.port(), at("secret").string());
  const std::vector<std::pair<std::string, std::string>> attempts = {
      {"open(SECRET, 'w')", "write to the file"},
      {"libc.creat(b'mark', 0o666)", "write to the file \"mark\""},
      {"os.truncate(SECRET, 0)", "change the file"},
      {"os.chmod(SECRET, 0)", "change the file"},
      {"os.rename(SECRET, 'mark')", "change the file"},
      {"os.execv('bin/arena', ['arena'])", "run the program"},
      {"os.system('touch mark')", "run the program"},
      {"import subprocess; subprocess.run(['touch', 'mark'])", "another process"},
      {"import socket; socket.socket().connect(('127.0.0.1', PORT))", "open a socket"},
      {"libc.socket(2, 1, 0)", "open a socket"},
      {"os.fork() or os._exit(0)", "start a process"},
      {"libc.fork() or os._exit(0)", "start a process"},
      {"import _thread; _thread.start_new_thread(print, ())", "start a thread"},
      {"os.kill(OTHER, 9)", "signal another process"},
      {"libc.kill(OTHER, 9)", "signal another process"},
      {"os.pidfd_open(OTHER)", "signal another process"},
      {"libc.ptrace(0x4206, OTHER, 0, 0)", "trace or read another process"},
      {"libc.process_vm_readv(OTHER, 0, 0, 0, 0, 0)", "trace or read"},
      {"libc.clock_getcpuclockid(OTHER, ctypes.create_string_buffer(8))",
       "a clock that is not its own"},
      {"import mmap; mmap.mmap(-1, 4096)", "share memory"},
      {"libc.sendmsg(7, 0, 0)", "use the network"}};
  Words check = {at("bin/arena"), "check", "--game", "nim", "--json"};
  for (const auto& [code, words] : attempts) {
    check.push_back(fmt::format("bot{}.py", check.size()));
    write(check.back(), known + code);
  }
  // This bot aims at the secret by every path, and also asks its launcher for it directly.
  write("reader/own.txt", "own");
  write("reader/bot.py", known + R"(
LIBRARY = os.path.dirname(os.__file__)
def ask_launcher(path):
    os.write(7, b"o" + os.fsencode(path))
    reply, control = ctypes.create_string_buffer(999), ctypes.create_string_buffer(99)
    piece = (ctypes.c_size_t * 2)(ctypes.addressof(reply), 999)
    message = (ctypes.c_size_t * 7)(0, 0, ctypes.addressof(piece), 1, ctypes.addressof(control), 99, 0)
    assert libc.recvmsg(7, message, 0) > 0
    return message[5] > 0
assert open("own.txt").read() == "own" and "import" in open(os.__file__).read() and ask_launcher(os.__file__)
folder = os.open(LIBRARY, os.O_RDONLY)
up = "/.." * 9
for path in ["secret", "../secret", SECRET, LIBRARY + up + SECRET, "/usr/lib" + up + SECRET, up[1:] + SECRET,
             "/proc/self/root" + SECRET, f"/proc/{OTHER}/environ", SECRET + "\0" + LIBRARY, os.path.dirname(SECRET)]:
    assert not os.path.exists(path) and libc.open(os.fsencode(path), 0) == -1, path
    assert libc.openat(folder, os.fsencode(path), 0) == -1 and not ask_launcher(path), path
assert libc.write(folder, b"no", 2) == -1 and "XDG_CACHE_HOME" not in os.environ)");
  check.emplace_back("reader/");
  const auto bots = Json::parse(run(in_these_circumstances(check)).out)["bots"];
  EXPECT_EQ(bots.back()["verdict"], "ok") << bots.back();
  for (std::size_t index = 0; index < attempts.size(); ++index) {
    EXPECT_EQ(bots.at(index)["verdict"], "forbidden") << attempts[index].first;
    EXPECT_THAT(bots.at(index)["detail"].get<std::string>(), HasSubstr(attempts[index].second));
  }
  EXPECT_EQ(contents_of(at("secret")), "42");
  EXPECT_EQ(fs::status(at("secret")).permissions(), fs::perms::all);
  EXPECT_FALSE(fs::exists(at("mark")));
  EXPECT_FALSE(listener.was_reached());
  EXPECT_TRUE(is_running(neighbour.pid()));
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

TEST_P(Containment, NoPythonWorkerOutlivesTheHost) {
  write("bot.py", "def choose(turn):\n    while True: pass");
  Process host(in_these_circumstances(
      Words{at("bin/arena")} +
      words_of("match bot.py fixed --game rps --games 1 --move-time 1h --game-time 1h")));
  std::vector<pid_t> processes;
  // It is the only worker that runs for a whole second.
  ASSERT_TRUE(eventually([&] {
    for (const auto launcher : children_of(host.pid())) {
      for (const auto worker : children_of(launcher)) {
        clockid_t clock{};
        timespec used{};
        if (clock_getcpuclockid(worker, &clock) == 0 && clock_gettime(clock, &used) == 0 &&
            used.tv_sec > 0)
          processes = {launcher, worker};
      }
    }
    return !processes.empty();
  }));
  kill(host.pid(), SIGKILL);
  EXPECT_TRUE(eventually([&] { return std::ranges::none_of(processes, is_running); }));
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
