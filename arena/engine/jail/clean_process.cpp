#include "engine/jail/clean_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <utility>

#include "base/arguments.hpp"
#include "base/error.hpp"

namespace arena::jail {
namespace {

// Python does not get the host's variables such as PYTHONPATH, with which a bot would play
// otherwise than in the jail.
void add_inherited(std::vector<std::string>& variables) {
  const bool is_python = !variables.empty();
  std::vector<std::string> inherited;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    const auto has_its_name = [&](const std::string& own) {
      return own.starts_with(text.substr(0, text.find('=') + 1));
    };
    if (std::ranges::none_of(variables, has_its_name) && !(is_python && text.starts_with("PYTHON")))
      inherited.emplace_back(text);
  }
  variables.insert(variables.end(), inherited.begin(), inherited.end());
}

pid_t spawn(Invocation invocation, int socket, Inherits inherits) {
  auto& [program, arguments, variables, open_folder] = invocation;
  // Python finds its virtual environment by this path. A helper needs only its name.
  arguments.insert(arguments.begin(), arguments.empty() ? program.filename() : program);
  if (inherits != Inherits::nothing) add_inherited(variables);

  posix_spawn_file_actions_t files{};
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, host_socket);
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (inherits == Inherits::terminal && standard == STDIN_FILENO) continue;
    if (inherits != Inherits::nothing && standard != STDIN_FILENO) {
      posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, standard);
    } else {
      posix_spawn_file_actions_addopen(&files, standard, "/dev/null", O_RDWR, 0);
    }
  }
  posix_spawn_file_actions_addclosefrom_np(&files, host_socket + 1);
  if (!open_folder.empty())
    posix_spawn_file_actions_addopen(&files, open_folder_descriptor, open_folder.c_str(), O_PATH,
                                     0);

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
  const short group = inherits == Inherits::terminal ? 0 : POSIX_SPAWN_SETPGROUP;
  posix_spawnattr_setflags(&attributes, group | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  pid_t pid = 0;
  const int error = posix_spawn(&pid, program.c_str(), &files, &attributes,
                                pointers_to(arguments).data(), pointers_to(variables).data());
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

CleanProcess::CleanProcess(const Invocation& invocation, int socket_type, Inherits inherits) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, socket_type | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("make a socket");
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  pid_ = spawn(invocation, far_end.get(), inherits);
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
