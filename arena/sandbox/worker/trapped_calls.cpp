#include "sandbox/worker/trapped_calls.hpp"

#include <link.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <string_view>

#include "sandbox/worker/descriptors.hpp"
#include "sandbox/worker/last_words.hpp"

namespace arena::sandbox {
namespace {

struct Call {
  int number;
  std::array<long, 3> arguments;
  std::uintptr_t caller;
};

#if defined(__x86_64__)
std::array<long, 3> arguments_in(const mcontext_t& machine) {
  return {machine.gregs[REG_RDI], machine.gregs[REG_RSI], machine.gregs[REG_RDX]};
}
void set_result(mcontext_t& machine, long result) { machine.gregs[REG_RAX] = result; }
#else
std::array<long, 3> arguments_in(const mcontext_t& machine) {
  return {static_cast<long>(machine.regs[0]), static_cast<long>(machine.regs[1]),
          static_cast<long>(machine.regs[2])};
}
void set_result(mcontext_t& machine, long result) { machine.regs[0] = result; }
#endif

std::uintptr_t loader_start = 0;
std::uintptr_t loader_end = 0;

int find_loader(dl_phdr_info* object, std::size_t /*size*/, void* /*unused*/) {
  if (object->dlpi_addr != getauxval(AT_BASE)) return 0;
  loader_start = object->dlpi_addr;
  for (int index = 0; index < object->dlpi_phnum; ++index) {
    const auto& segment = object->dlpi_phdr[index];
    loader_end = std::max(loader_end, loader_start + segment.p_vaddr + segment.p_memsz);
  }
  return 1;
}

std::string_view path_in(const Call& call) {
  const auto text = [&](int index) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the register holds a pointer
    const auto* path = reinterpret_cast<const char*>(call.arguments[index]);
    return path != nullptr ? std::string_view(path) : std::string_view();
  };
  switch (call.number) {
    case SYS_openat:
    case SYS_newfstatat:
    case SYS_statx:
    case SYS_faccessat:
    case SYS_readlinkat:
    case SYS_unlinkat:
    case SYS_mkdirat:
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
    case SYS_rename:
#endif
    case SYS_execve:
    case SYS_chdir:
    case SYS_truncate:
      return text(0);
    default:
      return {};
  }
}

long answer(const Call& call) {
  const auto path = path_in(call);
  const auto argument = [&](int index) { return static_cast<int>(call.arguments[index]); };
  // This is how the C library asks about an open descriptor.
  if (call.number == SYS_newfstatat && path.empty()) {
    return syscall(SYS_fstat, call.arguments[0], call.arguments[2]) == 0 ? 0 : -errno;
  }
  if (call.caller >= loader_start && call.caller < loader_end) {
    return call.number == SYS_openat && path == bot_path ? bot_file : -ENOENT;
  }
  // After a failed load, Boost.DLL looks whether the library was the program itself.
  if (path == "/proc/self/exe") return -ENOENT;
  // localtime() and ctime() then use UTC.
  if (path == "/etc/localtime" || path.starts_with("/usr/share/zoneinfo/")) return -ENOENT;
  // abort() and raise().
  if (call.number == SYS_tgkill && argument(0) == getpid()) die(Cause::signal, argument(2));
  if (call.number == SYS_kill && argument(0) == getpid()) die(Cause::signal, argument(1));
  die(Cause::system_call, call.number, path);
}

void on_trap(int /*signal*/, siginfo_t* info, void* context) {
  auto& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
  const int saved_errno = errno;
  set_result(machine, answer({info->si_syscall, arguments_in(machine),
                              reinterpret_cast<std::uintptr_t>(info->si_call_addr)}));
  errno = saved_errno;
}

}  // namespace

void answer_trapped_calls() {
  dl_iterate_phdr(find_loader, nullptr);
  struct sigaction action {};
  action.sa_sigaction = on_trap;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSYS, &action, nullptr);
}

}  // namespace arena::sandbox
