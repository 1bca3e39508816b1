#include "engine/jail/launcher.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <csignal>

#include "base/error.hpp"
#include "engine/jail/landlock.hpp"

namespace arena::jail {

Jail::Jail(std::filesystem::path worker_program)
    : worker_program_(std::move(worker_program)), landlock_(landlock_version()) {
  // Writing to a dead worker must return an error, and not kill the host.
  std::signal(SIGPIPE, SIG_IGN);
  // Each entrant and each worker holds descriptors, and the usual soft limit is 1,024.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

std::string Jail::layers() const {
  if (landlock_ == 0) return "seccomp, rlimits";
  return fmt::format("seccomp, rlimits, landlock {}", landlock_);
}

Jail Jail::for_trusted_bots() const {
  Jail open = *this;
  open.trusts_bots_ = true;
  return open;
}

Launcher::Launcher(const Jail& jail)
    : jail_(jail), process_(jail.worker_program(), SOCK_SEQPACKET, jail.trusts_bots()) {}

LaunchReply Launcher::send_request(LaunchRequest request, std::span<const int> descriptors) {
  LaunchReply reply;
  const bool sent = send_with_descriptors(process_.socket(), request, descriptors);
  if (!sent) throw_if_machine_failed("start or stop a worker");
  if (!sent || !read_all(process_.socket(), reinterpret_cast<char*>(&reply), sizeof reply)) {
    throw MachineError(
        "the process that starts the bots' workers has died. Run the command again, or `arena "
        "doctor`.");
  }
  if (reply.error != 0) throw_system_error("start or stop a worker", reply.error);
  return reply;
}

pid_t Launcher::start_worker(LaunchRequest request, std::span<const int> descriptors) {
  request.landlock = jail_.landlock();
  request.trusted = jail_.trusts_bots() && request.task == Task::play;
  return send_request(request, descriptors).worker;
}

void Launcher::locate(pid_t worker) { send_request({.task = Task::locate, .worker = worker}, {}); }

void Launcher::interrupt(pid_t worker) {
  send_request({.task = Task::interrupt, .worker = worker}, {});
}

int Launcher::reap(pid_t worker) {
  return send_request({.task = Task::reap, .worker = worker}, {}).wait_status;
}

}  // namespace arena::jail
