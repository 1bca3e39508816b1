#include "engine/jail/launcher.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <csignal>
#include <cstdlib>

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

Jail Jail::for_trusted_bots(Inherits inherits) const {
  Jail open = *this;
  open.inherits_ = inherits;
  return open;
}

Launcher::Launcher(const Jail& jail, const Invocation& invocation)
    : jail_(jail),
      program_(invocation.program),
      process_(invocation, SOCK_SEQPACKET, jail.inherits()) {}

Launcher& Launcher::for_python(const std::filesystem::path& interpreter, bool imports_numpy) {
  auto& launcher = pythons_[{interpreter, imports_numpy}];
  if (launcher) return *launcher;
  const auto folder = jail_.worker_program().parent_path();
  // LD_PRELOAD cannot name a path with a space, so it gets there through a descriptor.
  Invocation python{
      interpreter,
      {"-B", "-s", folder / "python/start.py", imports_numpy ? "numpy" : ""},
      {fmt::format("LD_PRELOAD=/proc/self/fd/{}/python-worker.so", open_folder_descriptor),
       "PYTHONHASHSEED=0", "PYTHONUTF8=1", "TZ=UTC", "HOME=/bot", "OPENBLAS_NUM_THREADS=1",
       "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1"},
      folder};
  // On a cluster, an interpreter often cannot start without it.
  if (const char* libraries = std::getenv("LD_LIBRARY_PATH"))
    python.variables.push_back(fmt::format("LD_LIBRARY_PATH={}", libraries));
  launcher.reset(new Launcher(jail_, python));
  return *launcher;
}

LaunchReply Launcher::send_request(LaunchRequest request, std::span<const int> descriptors) {
  LaunchReply reply;
  const bool sent = send_with_descriptors(process_.socket(), request, descriptors);
  if (!sent) throw_if_machine_failed("start or stop a worker");
  if (!sent || !read_all(process_.socket(), reinterpret_cast<char*>(&reply), sizeof reply)) {
    throw MachineError(fmt::format(
        "the process that starts the bots' workers has died. Run the command again, or `arena "
        "doctor`.\nIts program is {}.",
        program_.string()));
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
