#include "engine/jail/clean_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

#include "base/error.hpp"

namespace arena::jail {
namespace {

// The arguments of posix_spawn that keep the host's state away from the new process.
class CleanSpawn {
 public:
  CleanSpawn(int socket, bool trusted) : trusted_(trusted) {
    posix_spawn_file_actions_init(&files_);
    posix_spawn_file_actions_adddup2(&files_, socket, host_socket);
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
      if (trusted && standard != STDIN_FILENO) {
        posix_spawn_file_actions_adddup2(&files_, STDERR_FILENO, standard);
      } else {
        posix_spawn_file_actions_addopen(&files_, standard, "/dev/null", O_RDWR, 0);
      }
    }
    posix_spawn_file_actions_addclosefrom_np(&files_, host_socket + 1);

    sigset_t signals;
    posix_spawnattr_init(&attributes_);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes_, &signals);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes_, &signals);
    // The process gets its own process group, so Ctrl-C reaches only the host and cannot look like
    // a bot's crash. A new session would work too, but the scheduler switches more slowly between
    // sessions.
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
                                  trusted_ ? environ : environment.data());
    if (error != 0) throw_system_error(("start " + program.string()).c_str(), error);
    return pid;
  }

 private:
  bool trusted_;
  posix_spawn_file_actions_t files_{};
  posix_spawnattr_t attributes_{};
};

}  // namespace

CleanProcess::CleanProcess(const std::filesystem::path& program, int socket_type, bool trusted) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, socket_type | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("make a socket");
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  pid_ = CleanSpawn(far_end.get(), trusted).start(program);
}

CleanProcess::~CleanProcess() {
  socket_ = Descriptor();
  if (pid_ != 0) TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
}

int CleanProcess::stop() {
  int status = 0;
  if (const pid_t process = std::exchange(pid_, 0); process != 0) {
    kill(process, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
  }
  return status;
}

}  // namespace arena::jail
