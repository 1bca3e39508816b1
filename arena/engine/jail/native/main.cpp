// The launcher program. The workers are its forks. Only the host starts it.
#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "base/error.hpp"
#include "engine/jail/clean_process.hpp"
#include "engine/jail/launch_request.hpp"
#include "engine/jail/native/address_space.hpp"
#include "engine/jail/native/allocation.hpp"
#include "engine/jail/native/confine.hpp"
#include "engine/jail/native/descriptors.hpp"
#include "engine/jail/native/failure_report.hpp"
#include "engine/jail/native/output.hpp"
#include "engine/jail/native/serve.hpp"
#include "engine/jail/native/system_info.hpp"
#include "engine/jail/native/trapped_calls.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::jail {
namespace {

// Loads the libraries that a bot may need. The last four are parts of the C runtime before glibc
// 2.34.
void preload_runtimes() {
  for (const char* name : {"libm.so.6", "libmvec.so.1", "libstdc++.so.6", "libgcc_s.so.1",
                           "libpthread.so.0", "libdl.so.2", "librt.so.1", "libutil.so.1"}) {
    dlopen(name, RTLD_NOW | RTLD_GLOBAL);
  }
}

// The pipes arrive in ascending order above the launcher's socket, so dup2 overwrites none too
// early.
void keep_only_own_descriptors(const std::vector<Descriptor>& descriptors) {
  if (dup2(descriptors.at(0).get(), from_host) < 0 || dup2(descriptors.at(1).get(), to_host) < 0)
    _exit(1);
  // The file is opened again, because a passed descriptor shares its offset with other workers.
  const int bot = open(descriptors.at(2).path().c_str(), O_RDONLY);
  if (bot < 0 || dup2(bot, bot_file) < 0 || dup2(bot_file, data_file) < 0)
    throw_system_error("open the bot's snapshot");
  closefrom(data_file + 1);
}

Work prepare_task(const LaunchRequest& request, const std::string& trusted_file) {
  if (request.task == Task::find_lines) return prepare_to_find_lines(trusted_file);
  if (request.task == Task::check_game) return prepare_to_check_game(trusted_file, request);
  return prepare_to_play(trusted_file, request);
}

void enter_fake_environment(const FakeEnvironment& fake_environment) {
  shift_addresses(fake_environment);
  map_bot_stack(fake_environment);
  fake_allocation(fake_environment);
}

[[noreturn]] void run_worker(const LaunchRequest& request,
                             const std::vector<Descriptor>& descriptors,
                             const SyscallFilter& filter, pid_t launcher) {
  static Work work;
  int report_to = descriptors.at(1).get();
  try {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != launcher) _exit(1);
    work = prepare_task(request, descriptors.size() > 3 ? descriptors[3].path() : "");
    report_to = to_host;
    keep_only_own_descriptors(descriptors);
    enter_fake_environment(request.fake_environment);
    install_failure_handlers();
    if (request.trusted) {
      bot_path = trusted_bot_path;
    } else {
      remember_own_process();
      answer_trapped_calls(launcher);
      confine(filter, request);
    }
  } catch (const std::exception& error) {
    WireWriter message;
    message.put_bytes(error.what());
    write_all(report_to, message.framed(Frame::jail_failed));
    _exit(1);
  }
  run_on_bot_stack([] {
    HostConnection host;
    host.send(Frame::jailed);
    // Other exceptions reach the handler that install_failure_handlers has set.
    try {
      work(host);
    } catch (const plugin::Refusal& refusal) {
      die(Cause::refused, static_cast<int>(refusal.verdict()), refusal.what());
    }
  });
}

LaunchReply handle_request(const LaunchRequest& request, const std::vector<Descriptor>& descriptors,
                           const SyscallFilter& filter) {
  LaunchReply reply;
  if (request.task == Task::locate) {
    kill(request.worker, SIGRTMIN);
  } else if (request.task == Task::interrupt) {
    kill(request.worker, SIGSYS);
  } else if (request.task == Task::reap) {
    kill(request.worker, SIGKILL);
    reply.worker = waitpid(request.worker, &reply.wait_status, 0);
  } else {
    const pid_t launcher = getpid();
    reply.worker = fork();
    if (reply.worker == 0) run_worker(request, descriptors, filter, launcher);
  }
  reply.error = reply.worker < 0 ? errno : 0;
  return reply;
}

void launch_until_the_host_ends() {
  preload_runtimes();
  buffer_output();
  const auto filter = build_syscall_filter();
  // Building the filter left many free blocks, which each worker would otherwise have to merge.
  malloc_trim(0);
  for (;;) {
    LaunchRequest request;
    std::vector<Descriptor> descriptors;
    if (!receive_with_descriptors(host_socket, request, descriptors)) return;
    const LaunchReply reply = handle_request(request, descriptors, filter);
    descriptors.clear();
    if (!write_all(host_socket, {reinterpret_cast<const char*>(&reply), sizeof reply})) return;
  }
}

}  // namespace
}  // namespace arena::jail

// An exception that gets here ends the launcher, which the host reports.
// NOLINTNEXTLINE(bugprone-exception-escape)
int main() { arena::jail::launch_until_the_host_ends(); }
