#include "engine/jail/compile/supervisor/confine.hpp"

#include <fcntl.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/error.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/supervisor/bubblewrap.hpp"
#include "engine/jail/compile/supervisor/file_broker.hpp"
#include "engine/jail/handover.hpp"
#include "engine/jail/privileges.hpp"

namespace arena::compile {
namespace {

// The system calls that GCC, Clang, rustc, their linkers and a wrapper script need. None of them
// can reach an outside socket or another process, or change a file in a way that Landlock ABI 1
// or the broker does not check.
constexpr const char* allowed_calls =
    "access arch_prctl brk chdir clock_getres clock_gettime clock_nanosleep clone clone3 close "
    "close_range copy_file_range dup dup2 dup3 execve exit exit_group faccessat faccessat2 "
    "fadvise64 fallocate fcntl fork fstat fstatfs fsync ftruncate futex getcwd getdents64 getegid "
    "geteuid getgid getpgrp getpid getppid getrandom getrlimit getrusage gettid gettimeofday "
    "getuid "
    "lseek lstat madvise mkdir mkdirat mmap mprotect mremap munmap nanosleep newfstatat pipe pipe2 "
    "poll ppoll pread64 pwrite64 read readlink readlinkat readv recvfrom rename renameat renameat2 "
    "restart_syscall rmdir rseq rt_sigaction rt_sigprocmask rt_sigreturn sched_getaffinity "
    "sched_yield set_robust_list set_tid_address sigaltstack socketpair stat statfs statx sysinfo "
    "time times umask uname unlink unlinkat vfork wait4 waitid write writev";

void check_seccomp(int result) {
  if (result < 0) throw_system_error("give the compiler a seccomp filter", -result);
}

auto compilers_filter() {
  std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ERRNO(ENOSYS)),
                                                           &seccomp_release);
  if (!filter) check_seccomp(-ENOMEM);
  const auto add = [&](std::uint32_t action, const std::string& name, auto... conditions) {
    // A call that does not exist on this processor has a negative number.
    const int call = seccomp_syscall_resolve_name(name.c_str());
    if (call < 0) return;
    check_seccomp(
        seccomp_rule_add(filter.get(), action, call, sizeof...(conditions), conditions...));
  };
  for (const auto& name : split(allowed_calls, ' ')) add(SCMP_ACT_ALLOW, name);
  // Before Landlock ABI 3, opening a file for reading with O_TRUNC could truncate it.
  for (const auto& [name, flags] : {std::pair{"open", 1U}, {"openat", 2U}}) {
    add(SCMP_ACT_ALLOW, name, scmp_arg_cmp{flags, SCMP_CMP_MASKED_EQ, O_TRUNC, 0});
    for (const scmp_datum_t mode : {O_WRONLY, O_RDWR}) {
      add(SCMP_ACT_ALLOW, name, scmp_arg_cmp{flags, SCMP_CMP_MASKED_EQ, O_ACCMODE, mode});
    }
  }
  add(SCMP_ACT_ALLOW, "prlimit64", scmp_arg_cmp{0, SCMP_CMP_EQ, 0, 0});
  // rustc reads the linker's pipes without blocking.
  constexpr scmp_datum_t set_nonblocking = 0x5421;
  add(SCMP_ACT_ALLOW, "ioctl", scmp_arg_cmp{1, SCMP_CMP_EQ, set_nonblocking, 0});
  // A linker makes its output executable. Nothing needs that, so these calls succeed without any
  // effect.
  for (const char* name : {"chmod", "fchmod", "fchmodat"}) add(SCMP_ACT_ERRNO(0), name);
  return filter;
}

// The descriptor stays open for bubblewrap, which loads the filter once it has made its mounts.
int file_with_filter() {
  const int file = memfd_create("filter", 0);
  if (file < 0) throw_system_error("give the compiler a seccomp filter");
  check_seccomp(seccomp_export_bpf(compilers_filter().get(), file));
  lseek(file, 0, SEEK_SET);
  return file;
}

void hand_files_to_broker(int supervisor) {
  // The broker reads each path from this process's memory. An execve would allow that anyway.
  prctl(PR_SET_DUMPABLE, 1);
  const auto listener = divert_file_calls();
  if (!jail::send_with_descriptors(supervisor, '!', std::array{listener.get()})) {
    throw_system_error("reach the supervisor");
  }
}

void lower_limit(int resource, std::uint64_t amount) {
  jail::set_limit(resource, std::min(amount, hard_limit(resource)), "limit the compiler");
}

}  // namespace

std::uint64_t hard_limit(int resource) {
  rlimit now{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &now);
  return now.rlim_max;
}

std::vector<jail::Grant> grants_of(const Job& job) {
  auto grants = job.grants;
  grants.push_back({"."});
  grants.push_back({output_folder, jail::Grant::write});
  grants.push_back({"/dev/null", jail::Grant::write});
  return grants;
}

Arguments confine_compiler(const Job& job, Guard guard, Duration time_left, int supervisor) {
  // The kernel measures this limit by sampling, and in whole seconds, so it has a margin. The exact
  // time is checked afterwards.
  const auto with_margin = time_left * 11 / 10 + std::chrono::milliseconds(200);
  lower_limit(RLIMIT_CPU, std::chrono::ceil<std::chrono::seconds>(with_margin).count());
  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_FSIZE, max_output_size);
  lower_limit(RLIMIT_STACK, compiler_stack_size);
  // This limits the data and not the address space, because LLVM's libraries and threads reserve
  // many addresses that they never use.
  lower_limit(RLIMIT_DATA, job.memory);
  lower_limit(RLIMIT_AS, RLIM_INFINITY);
  lower_limit(RLIMIT_NOFILE, max_open_files);
  if (guard == Guard::bubblewrap) {
    return bubblewrap_command(job.bubblewrap, grants_of(job), file_with_filter());
  }
  jail::drop_privileges();
  if (guard == Guard::landlock) jail::enter_landlock(jail::landlock_version(), grants_of(job));
  if (guard == Guard::broker) hand_files_to_broker(supervisor);
  check_seccomp(seccomp_load(compilers_filter().get()));
  return {};
}

}  // namespace arena::compile
