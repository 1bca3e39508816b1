#include "engine/jail/worker/launch.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "base/error.hpp"
#include "engine/jail/clean_process.hpp"
#include "engine/jail/privileges.hpp"
#include "engine/jail/worker/address_space.hpp"
#include "engine/jail/worker/allocation.hpp"
#include "engine/jail/worker/descriptors.hpp"
#include "engine/jail/worker/failure_report.hpp"
#include "engine/jail/worker/kind.hpp"
#include "engine/jail/worker/system_info.hpp"
#include "engine/jail/worker/trapped_calls.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::jail {
namespace {

// The descriptors are in ascending order above the launcher's socket, so dup2 overwrites none too
// early.
void keep_only_own_descriptors(const std::vector<Descriptor>& descriptors, int broker) {
  if (dup2(descriptors.at(0).get(), from_host) < 0 || dup2(descriptors.at(1).get(), to_host) < 0)
    _exit(1);
  // The file is opened again, because a passed descriptor shares its offset with other workers.
  const int bot = open(descriptors.at(2).path().c_str(), O_RDONLY);
  if (bot < 0 || dup2(bot, bot_file) < 0 || dup2(bot_file, data_file) < 0)
    throw_system_error("open the bot's snapshot");
  if (broker < 0) return closefrom(data_file + 1);
  if (dup2(broker, broker_socket) < 0) throw_system_error("keep the broker's socket");
  closefrom(broker_socket + 1);
  set_limit(RLIMIT_NOFILE, brokered_files_end, "give a bot its 64 open files (see ulimit -n)");
}

// This bypasses our own mmap, which is for the bot.
Mailbox* map_mailbox(const Descriptor& file) {
  const long address = syscall(SYS_mmap, nullptr, sizeof(Mailbox), PROT_READ | PROT_WRITE,
                               MAP_SHARED, file.get(), 0);
  if (address == -1) throw_system_error("map the mailbox");
  return reinterpret_cast<Mailbox*>(address);  // NOLINT(performance-no-int-to-ptr)
}

void enter_fake_environment(const FakeEnvironment& fake_environment) {
  shift_addresses(fake_environment);
  map_bot_stack(fake_environment);
  fake_allocation(fake_environment);
}

[[noreturn]] void run_worker(const LaunchRequest& request,
                             const std::vector<Descriptor>& descriptors,
                             const SyscallFilter& filter, pid_t launcher, int broker) {
  static Work work;
  static Mailbox* mailbox = nullptr;
  int report_to = descriptors.at(1).get();
  try {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != launcher) _exit(1);
    if (request.has_mailbox) mailbox = map_mailbox(descriptors.back());
    const bool has_trusted_file = descriptors.size() > (request.has_mailbox ? 4 : 3);
    work = kind::prepare_task(request, has_trusted_file ? descriptors[3].path() : "");
    report_to = to_host;
    keep_only_own_descriptors(descriptors, request.trusted ? -1 : broker);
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
    HostConnection host(mailbox);
    host.send(Frame::jailed);
    // Other exceptions reach the handler that install_failure_handlers has set.
    try {
      work(host);
    } catch (const plugin::Refusal& refusal) {
      die(Cause::refused, static_cast<int>(refusal.verdict()), refusal.what());
    }
  });
}

}  // namespace

bool handle_request(const LaunchRequest& request, std::vector<Descriptor> descriptors,
                    const SyscallFilter& filter, int broker) {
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
    if (reply.worker == 0) run_worker(request, descriptors, filter, launcher, broker);
  }
  reply.error = reply.worker < 0 ? errno : 0;
  descriptors.clear();
  return write_all(host_socket, {reinterpret_cast<const char*>(&reply), sizeof reply});
}

}  // namespace arena::jail
