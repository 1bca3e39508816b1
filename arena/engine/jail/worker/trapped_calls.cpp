#include "engine/jail/worker/trapped_calls.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string_view>

#include "engine/jail/forbidden_calls.hpp"
#include "engine/jail/worker/failure_report.hpp"
#include "engine/jail/worker/files.hpp"
#include "engine/jail/worker/kind.hpp"
#include "engine/jail/worker/output.hpp"
#include "engine/jail/worker/system_info.hpp"
#include "engine/plugin/loaded_object.hpp"
#include "engine/plugin/original_function.hpp"
#include "engine/plugin/unjailed_files.hpp"

namespace arena::jail {
namespace {

pid_t own_launcher = 0;
plugin::LoadedObject loader;

std::string_view path_in(int call, const Registers& registers) {
  const auto text = [&](int index) {
    const auto* path = registers.pointer<const char>(index);
    return path != nullptr ? std::string_view(path) : std::string_view();
  };
  switch (call) {
    case SYS_openat:
    case SYS_newfstatat:
    case SYS_faccessat:
    case SYS_faccessat2:
    case SYS_readlinkat:
    case SYS_unlinkat:
    case SYS_mkdirat:
    case SYS_renameat:
    case SYS_renameat2:
    case SYS_fchmodat:
    case SYS_execveat:
      return text(1);
#if defined(__x86_64__)
    case SYS_open:
    case SYS_creat:
    case SYS_stat:
    case SYS_lstat:
    case SYS_access:
    case SYS_readlink:
    case SYS_unlink:
    case SYS_mkdir:
    case SYS_rmdir:
    case SYS_rename:
    case SYS_chmod:
#endif
    case SYS_execve:
    case SYS_chdir:
    case SYS_truncate:
      return text(0);
    default:
      return {};
  }
}

// Returns the error that a kernel gives which lacks the call or its option. Libraries expect that,
// and then use an older way. Returns 0 if the call is forbidden.
int error_for_harmless(int call, const Registers& registers) {
  const auto is_one_of = [](int value, std::initializer_list<int> values) {
    return std::ranges::count(values, value) > 0;
  };
  switch (call) {
    case SYS_mmap:
      return is_one_of(registers.integer(3) & MAP_TYPE, {MAP_SHARED, MAP_SHARED_VALIDATE}) ? 0
                                                                                           : EINVAL;
    case SYS_madvise:
      return EINVAL;
    case SYS_prctl:
      return is_one_of(registers.integer(0), {PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_SECCOMP})
                 ? 0
                 : EINVAL;
    case SYS_fcntl:
      return is_one_of(registers.integer(1), {F_GETFD, F_GETFL}) ? EINVAL : 0;
    default:
      return forbidden_group_of(call) == nullptr ? ENOSYS : 0;
  }
}

long answer(int call, const Registers& registers) {
  const auto path = path_in(call, registers);
  if (const auto result = kind::answer_call(call, registers, path)) return *result;
  // The C library implements fstat in this way.
  if (call == SYS_newfstatat && path.empty()) {
    return syscall(SYS_fstat, registers.argument(0), registers.argument(2)) == 0 ? 0 : -errno;
  }
  if (const auto result = answer_file_call(call, registers, path)) return *result;
  if (const auto result = answer_write(call, registers)) return *result;
  if (const auto result = answer_system_info(call, registers)) return *result;
  if (const int error = error_for_harmless(call, registers)) return -error;
  // abort() and raise() send a signal to the process itself.
  if ((call == SYS_tgkill || call == SYS_kill) && is_own_process(registers.integer(0))) {
    die(Cause::signal, registers.integer(call == SYS_kill ? 1 : 2));
  }
  if (call == SYS_clone && (registers.argument(0) & CLONE_THREAD) != 0) die(Cause::thread);
  die(Cause::system_call, call, path);
}

void on_trap(int /*signal*/, siginfo_t* info, void* context) {
  if (info->si_code <= 0) {
    if (info->si_pid == own_launcher) die(Cause::interrupted);
    return;
  }
  Registers registers(context);
  const int saved_errno = errno;
  registers.set_result(answer(info->si_syscall, registers));
  errno = saved_errno;
}

bool is_jailed() { return own_launcher != 0; }

}  // namespace

void answer_trapped_calls(pid_t launcher) {
  own_launcher = launcher;
  loader = plugin::the_loader();
  plugin::leave_files_to_the_jail();
  struct sigaction action {};
  action.sa_sigaction = on_trap;
  // Flushing the bot's output from the handler traps again.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  sigaction(SIGSYS, &action, nullptr);
}

bool is_from_the_loader(const Registers& registers) {
  return loader.holds(registers.instruction());
}

}  // namespace arena::jail

// The filter would stop these two as well, but inside clone(), where the stack trace does not reach
// the bot.
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*work)(void*), void* argument) noexcept {
  using namespace arena::jail;
  if (is_jailed()) die(Cause::thread);
  return arena::plugin::original_function<int(pthread_t*, const pthread_attr_t*, void* (*)(void*),
                                              void*)>("pthread_create")(thread, attributes, work,
                                                                        argument);
}

extern "C" int system(const char* command) {
  using namespace arena::jail;
  if (!is_jailed()) return arena::plugin::original_function<int(const char*)>("system")(command);
  if (command == nullptr) return 0;  // a null command asks whether there is a shell
  die(Cause::system_call, SYS_execve, command);
}
