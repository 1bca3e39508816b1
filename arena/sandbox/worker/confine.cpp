#include "sandbox/worker/confine.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/quantity.hpp"
#include "sandbox/landlock.hpp"
#include "sandbox/worker/trapped_calls.hpp"

namespace arena::sandbox {
namespace {

// Set, so that recursion does not depend on the shell that started the arena.
constexpr std::uint64_t stack_size = 16 * mebibyte;

std::uint64_t address_space_in_use() {
  const auto file = Descriptor::checked(open("/proc/self/statm", O_RDONLY), "read /proc");
  std::array<char, 32> pages{};
  if (read(file.get(), pages.data(), pages.size() - 1) <= 0) throw_system_error("read /proc");
  return std::strtoull(pages.data(), nullptr, 10) * sysconf(_SC_PAGESIZE);
}

void set_limit(int resource, std::uint64_t amount, const char* action) {
  const rlimit limit{amount, amount};
  if (setrlimit(resource, &limit) != 0) throw_system_error(action);
}

void set_limits(std::uint64_t memory) {
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  set_limit(RLIMIT_STACK, std::min<std::uint64_t>(stack_size, stack.rlim_max), "limit the stack");
  set_limit(RLIMIT_CORE, 0, "turn off core dumps");
  set_limit(RLIMIT_FSIZE, 0, "limit files");
  set_limit(RLIMIT_NPROC, 0, "limit processes");
  set_limit(RLIMIT_AS, address_space_in_use() + memory, "allow a bot its memory (see ulimit -v)");
}

void drop_privileges() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  const std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  // A system that pipes core dumps to a program ignores RLIMIT_CORE, but not PR_SET_DUMPABLE.
  if (syscall(SYS_capset, &header, none.data()) != 0 || prctl(PR_SET_DUMPABLE, 0) != 0 ||
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) {
    throw_system_error("drop privileges");
  }
}

}  // namespace

void confine(const SyscallFilter& filter, std::uint64_t memory) {
  set_limits(memory);
  drop_privileges();
  // The host has refused to start without Landlock, unless the user allowed that.
  if (const int version = landlock_version(); version > 0) deny_all_with_landlock(version);
  answer_trapped_calls();
  filter.install();
}

}  // namespace arena::sandbox
