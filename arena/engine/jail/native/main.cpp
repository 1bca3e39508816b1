// The launcher, and in its forks the workers. The host starts it; it is not for people to run.
#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>

#include "base/error.hpp"
#include "engine/jail/clean_process.hpp"
#include "engine/jail/launch_order.hpp"
#include "engine/jail/native/address_space.hpp"
#include "engine/jail/native/allocation.hpp"
#include "engine/jail/native/clocks.hpp"
#include "engine/jail/native/confine.hpp"
#include "engine/jail/native/descriptors.hpp"
#include "engine/jail/native/last_words.hpp"
#include "engine/jail/native/output.hpp"
#include "engine/jail/native/serve.hpp"
#include "engine/jail/native/serve_lines.hpp"
#include "engine/jail/native/serve_suite.hpp"
#include "engine/jail/native/surroundings.hpp"
#include "engine/jail/native/trapped_calls.hpp"

namespace arena::jail {
namespace {

// The libraries that a bot may need. The last four are parts of the C runtime before glibc 2.34.
void preload_runtimes() {
  for (const char* name : {"libm.so.6", "libmvec.so.1", "libstdc++.so.6", "libgcc_s.so.1",
                           "libpthread.so.0", "libdl.so.2", "librt.so.1", "libutil.so.1"}) {
    dlopen(name, RTLD_NOW | RTLD_GLOBAL);
  }
}

// The pipes arrive in ascending order above the launcher's socket, so none is overwritten early.
void keep_only_own_descriptors(const std::vector<Descriptor>& given) {
  if (dup2(given.at(0).get(), from_host) < 0 || dup2(given.at(1).get(), to_host) < 0) _exit(1);
  // Opened anew, because a passed descriptor shares its position with the bot's other workers.
  const int bot = open(given.at(2).path().c_str(), O_RDONLY);
  if (bot < 0 || dup2(bot, bot_file) < 0) throw_system_error("open the bot's snapshot");
  closefrom(bot_file + 1);
}

// What a worker does once it is jailed. It may use the organiser's or the arena's own plugin, which
// must be loaded before then.
std::function<void()> prepare_task(const LaunchOrder& order, const std::string& plugin) {
  const auto task = order.task;
  if (task == Task::find_lines) return [finder = load_line_finder(plugin)] { serve_lines(finder); };
  if (task == Task::check_game) return [logbook = &map_logbook(plugin)] { serve_suite(*logbook); };
  if (plugin.empty()) return [=] { serve(nullptr, order); };
  static const plugin::Library game(plugin);
  return [=, rules = game.game_table()] { serve(&rules, order); };
}

void wear(const FakeEnvironment& fake_environment) {
  fake_clocks(fake_environment);
  make_up_surroundings(fake_environment);
  shift_addresses(fake_environment);
  map_bot_stack(fake_environment);
  fake_allocation(fake_environment);
}

[[noreturn]] void become_worker(const LaunchOrder& order, const std::vector<Descriptor>& given,
                                const SyscallFilter& filter, pid_t launcher) {
  static std::function<void()> task;
  int report_to = given.at(1).get();
  try {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != launcher) _exit(1);
    task = prepare_task(order, given.size() > 3 ? given[3].path() : "");
    report_to = to_host;
    keep_only_own_descriptors(given);
    wear(order.fake_environment);
    report_deaths();
    if (order.trusted) {
      bot_path = trusted_bot_path;
    } else {
      answer_trapped_calls(launcher);
      confine(filter, order);
    }
  } catch (const std::exception& error) {
    WireWriter message;
    message.put_bytes(error.what());
    write_all(report_to, message.framed(Frame::broken));
    _exit(1);
  }
  run_on_bot_stack([] { task(); });
}

LaunchReport carry_out(const LaunchOrder& order, const std::vector<Descriptor>& given,
                       const SyscallFilter& filter) {
  LaunchReport report;
  if (order.task == Task::interrupt) {
    kill(order.worker, SIGSYS);
  } else if (order.task == Task::reap) {
    kill(order.worker, SIGKILL);
    report.worker = waitpid(order.worker, &report.wait_status, 0);
  } else {
    const pid_t launcher = getpid();
    report.worker = fork();
    if (report.worker == 0) become_worker(order, given, filter, launcher);
  }
  report.error = report.worker < 0 ? errno : 0;
  return report;
}

void launch_until_the_host_ends() {
  preload_runtimes();
  buffer_output();
  const SyscallFilter filter;
  // Building that left many free blocks, which each worker would otherwise tidy up.
  malloc_trim(0);
  for (;;) {
    LaunchOrder order;
    std::vector<Descriptor> given;
    if (!receive_order(host_socket, order, given)) return;
    const LaunchReport report = carry_out(order, given, filter);
    given.clear();
    if (!write_all(host_socket, {reinterpret_cast<const char*>(&report), sizeof report})) return;
  }
}

}  // namespace
}  // namespace arena::jail

// An exception that gets here ends the launcher, which the host reports.
// NOLINTNEXTLINE(bugprone-exception-escape)
int main() { arena::jail::launch_until_the_host_ends(); }
