#include "engine/jail/native/confine.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "engine/jail/landlock.hpp"
#include "engine/jail/privileges.hpp"

namespace arena::jail {
namespace {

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

void confine(const SyscallFilter& filter, const LaunchRequest& request) {
  set_limits(request.memory);
  drop_privileges();
  if (request.landlock > 0) enter_landlock(request.landlock);
  filter.install();
}

}  // namespace arena::jail
