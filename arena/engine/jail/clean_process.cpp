#include "engine/jail/clean_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <utility>

#include "base/error.hpp"

namespace arena::jail {
namespace {

pid_t spawn(const std::filesystem::path& program, int socket, bool trusted) {
  std::string name = program.filename();
  const std::array<char*, 2> arguments = {name.data(), nullptr};
  const std::array<char*, 1> environment = {nullptr};

  posix_spawn_file_actions_t files{};
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, host_socket);
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (trusted && standard != STDIN_FILENO) {
      posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, standard);
    } else {
      posix_spawn_file_actions_addopen(&files, standard, "/dev/null", O_RDWR, 0);
    }
  }
  posix_spawn_file_actions_addclosefrom_np(&files, host_socket + 1);

  sigset_t signals;
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  // The process gets its own process group, so Ctrl-C reaches only the host and cannot look like
  // a bot's crash. A new session would work too, but the scheduler switches more slowly between
  // sessions.
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  pid_t pid = 0;
  const int error = posix_spawn(&pid, program.c_str(), &files, &attributes, arguments.data(),
                                trusted ? environ : environment.data());
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw_system_error(fmt::format("start {}", program.string()).c_str(), error);
  return pid;
}

// If memory runs out, the kernel should kill a worker or a compiler, whose work can be repeated,
// and not the host. They inherit this setting. Nothing depends on it, so a failure is ignored.
void offer_to_the_oom_killer(pid_t process) {
  std::ofstream(fmt::format("/proc/{}/oom_score_adj", process)) << 1000;
}

}  // namespace

CleanProcess::CleanProcess(const std::filesystem::path& program, int socket_type, bool trusted) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, socket_type | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("make a socket");
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  pid_ = spawn(program, far_end.get(), trusted);
  offer_to_the_oom_killer(pid_);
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
