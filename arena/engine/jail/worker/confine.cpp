#include "engine/jail/worker/confine.hpp"

#include <fcntl.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <memory>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "engine/jail/landlock.hpp"
#include "engine/jail/privileges.hpp"
#include "engine/jail/worker/descriptors.hpp"
#include "engine/plugin/stopwatch.hpp"

namespace arena::jail {
namespace {

using Context = std::unique_ptr<void, decltype(&seccomp_release)>;

void check(int result) {
  if (result < 0) throw_system_error("build the seccomp filter", -result);
}

void add(const Context& context, std::uint32_t action, int call,
         std::initializer_list<scmp_arg_cmp> conditions = {}) {
  check(seccomp_rule_add_array(context.get(), action, call,
                               static_cast<unsigned>(conditions.size()), conditions.begin()));
}

// The kernel ignores the upper half of an int argument, so each condition names the allowed values.
// A bot could get past a "not equal" condition by setting a high bit.
void add_rules(const Context& context) {
  const auto allow = [&](int call, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    add(context, SCMP_ACT_ALLOW, call, conditions);
  };
  for (const int call : {SCMP_SYS(brk), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(mprotect),
                         SCMP_SYS(exit), SCMP_SYS(exit_group), SCMP_SYS(rt_sigreturn),
                         SCMP_SYS(sigaltstack), SCMP_SYS(restart_syscall),
                         // A bot may wait. The host limits its blocked time.
                         SCMP_SYS(sched_yield), SCMP_SYS(nanosleep), SCMP_SYS(pause),
                         SCMP_SYS(poll), SCMP_SYS(ppoll), SCMP_SYS(select), SCMP_SYS(pselect6)}) {
    allow(call);
  }
  // Standard input and the files that a bot has opened are emulated.
  for (const int call : {SCMP_SYS(pread64), SCMP_SYS(lseek)})
    allow(call, {{0, SCMP_CMP_LE, data_file, 0}});
  allow(SCMP_SYS(fstat), {{0, SCMP_CMP_LE, bot_file, 0}});
  allow(SCMP_SYS(read), {{0, SCMP_CMP_EQ, from_host, 0}});
  allow(SCMP_SYS(read), {{0, SCMP_CMP_EQ, bot_file, 0}});
  allow(SCMP_SYS(write), {{0, SCMP_CMP_EQ, marked_to_host, 0}});
  // Negative clock numbers are other processes' clocks.
  const scmp_arg_cmp own_clock{0, SCMP_CMP_LE, CLOCK_TAI, 0};
  allow(SCMP_SYS(clock_gettime), {own_clock, {2, SCMP_CMP_EQ, plugin::real_clock_mark, 0}});
  allow(SCMP_SYS(clock_getres), {own_clock});
  // A sleep until a certain time is trapped, because that time is on the bot's clock.
  allow(SCMP_SYS(clock_nanosleep), {own_clock, {1, SCMP_CMP_EQ, 0, 0}});
  // A bot may read its own limits.
  allow(SCMP_SYS(prlimit64), {{0, SCMP_CMP_EQ, 0, 0}, {2, SCMP_CMP_EQ, 0, 0}});
  // A bot may not close the pipes, because the host takes a closed pipe to mean that the worker has
  // died.
  allow(SCMP_SYS(close), {{0, SCMP_CMP_LE, STDERR_FILENO, 0}});
  allow(SCMP_SYS(close), {{0, SCMP_CMP_EQ, bot_file, 0}});
  // Shared memory stays allocated when most of it is unmapped, which would evade the memory limit.
  allow(SCMP_SYS(mmap), {{3, SCMP_CMP_MASKED_EQ, MAP_TYPE, MAP_PRIVATE}});
  allow(SCMP_SYS(madvise), {{2, SCMP_CMP_LE, MADV_FREE, 0}});
  allow(SCMP_SYS(madvise), {{2, SCMP_CMP_EQ, MADV_HUGEPAGE, 0}});
  // A shared futex in the C library's pages would reach other workers.
  allow(SCMP_SYS(futex), {{1, SCMP_CMP_MASKED_EQ, FUTEX_PRIVATE_FLAG, FUTEX_PRIVATE_FLAG}});
  // A bot may not handle or block SIGSYS, so that the verdict can say what it tried.
  allow(SCMP_SYS(rt_sigaction), {{0, SCMP_CMP_LT, SIGSYS, 0}});
  add(context, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(rt_sigaction), {{0, SCMP_CMP_GE, SIGSYS, 0}});
  add(context, SCMP_ACT_ERRNO(0), SCMP_SYS(rt_sigprocmask));
  // The C library then falls back to clone, whose flags show whether it starts a thread or a
  // process.
  add(context, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3));
  // perror tries to duplicate standard error, and still works if that fails.
  add(context, SCMP_ACT_ERRNO(EMFILE), SCMP_SYS(dup));
  // isatty then returns false.
  add(context, SCMP_ACT_ERRNO(ENOTTY), SCMP_SYS(ioctl));
}

// The broker opens each file only for reading, and the worker cannot send it a descriptor.
void add_rules_for_broker(const Context& context) {
  for (const int call : {SCMP_SYS(write), SCMP_SYS(recvmsg)})
    add(context, SCMP_ACT_ALLOW, call, {{0, SCMP_CMP_EQ, broker_socket, 0}});
  // A rule can test an argument only once, so each rule covers the numbers with one highest bit.
  for (std::uint64_t first = broker_socket + 1; first < brokered_files_end; first *= 2) {
    for (const int call : {SCMP_SYS(read), SCMP_SYS(pread64), SCMP_SYS(lseek), SCMP_SYS(fstat),
                           SCMP_SYS(getdents64), SCMP_SYS(close)}) {
      add(context, SCMP_ACT_ALLOW, call, {{0, SCMP_CMP_MASKED_EQ, ~(first - 1), first}});
    }
  }
}

std::uint64_t address_space_in_use() {
  const auto file = Descriptor::checked(open("/proc/self/statm", O_RDONLY), "read /proc");
  std::array<char, 32> pages{};
  if (read(file.get(), pages.data(), pages.size() - 1) <= 0) throw_system_error("read /proc");
  return std::strtoull(pages.data(), nullptr, 10) * sysconf(_SC_PAGESIZE);
}

void set_limits(std::uint64_t memory) {
  const auto address_space = address_space_in_use() + memory;
  set_limit(RLIMIT_CORE, 0, "turn off core dumps");
  set_limit(RLIMIT_FSIZE, 0, "limit files");
  set_limit(RLIMIT_NPROC, 0, "limit processes");
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    set_limit(resource, address_space, "allow a bot its memory (see ulimit -v and -d)");
  }
}

}  // namespace

SyscallFilter build_syscall_filter(bool has_broker) {
  const Context context(seccomp_init(SCMP_ACT_TRAP), &seccomp_release);
  if (!context) check(-ENOMEM);
  check(seccomp_attr_set(context.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
  // Builds a binary tree and not a list. The kernel runs a new filter on every call number, and for
  // a list that is a third of the cost of starting a worker.
  check(seccomp_attr_set(context.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2));
  add_rules(context);
  if (has_broker) add_rules_for_broker(context);

  const auto file = Descriptor::checked(memfd_create("filter", MFD_CLOEXEC), "export the filter");
  check(seccomp_export_bpf(context.get(), file.get()));
  const auto size = lseek(file.get(), 0, SEEK_CUR);
  SyscallFilter filter(size / sizeof(sock_filter));
  if (pread(file.get(), filter.data(), size, 0) != size) throw_system_error("export the filter");
  return filter;
}

void confine(const SyscallFilter& filter, const LaunchRequest& request) {
  set_limits(request.memory);
  drop_privileges();
  if (request.landlock > 0) enter_landlock(request.landlock);
  const sock_fprog program{static_cast<unsigned short>(filter.size()),
                           const_cast<sock_filter*>(filter.data())};
  if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
    throw_system_error("install a seccomp filter, which the arena cannot do without");
  }
}

}  // namespace arena::jail
