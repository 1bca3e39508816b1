#include "sandbox/worker/confine.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "sandbox/landlock.hpp"

namespace arena::sandbox {
namespace {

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
  const auto address_space = address_space_in_use() + memory;
  set_limit(RLIMIT_CORE, 0, "turn off core dumps");
  set_limit(RLIMIT_FSIZE, 0, "limit files");
  set_limit(RLIMIT_NPROC, 0, "limit processes");
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    set_limit(resource, address_space, "allow a bot its memory (see ulimit -v and -d)");
  }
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

void confine(const SyscallFilter& filter, const LaunchOrder& order) {
  set_limits(order.memory);
  drop_privileges();
  if (order.landlock > 0) deny_all_with_landlock(order.landlock);
  filter.install();
}

}  // namespace arena::sandbox
