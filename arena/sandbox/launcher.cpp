#include "sandbox/launcher.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "base/error.hpp"
#include "sandbox/landlock.hpp"

namespace arena::sandbox {
namespace {

// A process with nothing of ours but the socket: no environment, descriptor, terminal or signal.
class CleanSpawn {
 public:
  explicit CleanSpawn(int socket) {
    posix_spawn_file_actions_init(&files_);
    posix_spawn_file_actions_adddup2(&files_, socket, launcher_socket);
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
      posix_spawn_file_actions_addopen(&files_, standard, "/dev/null", O_RDWR, 0);
    }
    posix_spawn_file_actions_addclosefrom_np(&files_, launcher_socket + 1);

    sigset_t signals;
    posix_spawnattr_init(&attributes_);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes_, &signals);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes_, &signals);
    // In a process group of its own, Ctrl-C reaches the host alone and cannot look like a bot's
    // crash. A session would do too, but the scheduler takes longer to switch between two of those.
    posix_spawnattr_setflags(
        &attributes_, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  }
  CleanSpawn(const CleanSpawn&) = delete;
  CleanSpawn& operator=(const CleanSpawn&) = delete;
  ~CleanSpawn() {
    posix_spawn_file_actions_destroy(&files_);
    posix_spawnattr_destroy(&attributes_);
  }

  pid_t start(const std::filesystem::path& program) {
    std::string name = program.filename();
    const std::array<char*, 2> arguments = {name.data(), nullptr};
    const std::array<char*, 1> environment = {nullptr};
    pid_t pid = 0;
    const int error = posix_spawn(&pid, program.c_str(), &files_, &attributes_, arguments.data(),
                                  environment.data());
    if (error != 0) throw_system_error(("start " + program.string()).c_str(), error);
    return pid;
  }

 private:
  posix_spawn_file_actions_t files_{};
  posix_spawnattr_t attributes_{};
};

}  // namespace

Jail::Jail(std::filesystem::path worker_program, bool allow_no_landlock)
    : worker_program_(std::move(worker_program)), landlock_(landlock_version()) {
  if (landlock_ == 0 && !allow_no_landlock) {
    throw MachineError(
        "this kernel has no Landlock, one of the layers of the bots' jail. `arena doctor` says how "
        "to get it.\nTo rely on seccomp and resource limits alone, add --allow-no-landlock.");
  }
  // A write to a dead worker must fail, not end the host.
  std::signal(SIGPIPE, SIG_IGN);
  // Each entrant and each worker holds descriptors, and the usual soft limit is 1,024.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

std::string Jail::layers() const {
  return "seccomp, rlimits" + (landlock_ > 0 ? ", landlock " + std::to_string(landlock_) : "");
}

Launcher::Launcher(const Jail& jail) : jail_(jail) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("make a socket for the launcher");
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  pid_ = CleanSpawn(far_end.get()).start(jail.worker_program());
}

Launcher::~Launcher() {
  socket_ = Descriptor();
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
}

LaunchReport Launcher::request(LaunchOrder order, std::span<const int> descriptors) {
  LaunchReport report;
  const bool sent = send_order(socket_.get(), order, descriptors);
  if (!sent) throw_if_machine_failed("start or stop a worker");
  if (!sent || !read_all(socket_.get(), reinterpret_cast<char*>(&report), sizeof report)) {
    throw MachineError(
        "the process that starts the bots' workers has died. Run the command again, or `arena "
        "doctor`.");
  }
  if (report.error != 0) throw_system_error("start or stop a worker", report.error);
  return report;
}

pid_t Launcher::start_worker(LaunchOrder order, std::span<const int> descriptors) {
  order.landlock = jail_.landlock();
  return request(order, descriptors).worker;
}

void Launcher::interrupt(pid_t worker) { request({.task = Task::interrupt, .worker = worker}, {}); }

int Launcher::reap(pid_t worker) {
  return request({.task = Task::reap, .worker = worker}, {}).wait_status;
}

}  // namespace arena::sandbox
