#include "engine/jail/system_facts.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <sstream>

#include "engine/jail/landlock.hpp"
#include "engine/jail/process_status.hpp"

namespace arena::jail {

std::string kernel_release() {
  utsname system{};
  uname(&system);
  return system.release;
}

bool kernel_is_at_least(int major, int minor) {
  std::pair version{0, 0};
  char dot = 0;
  std::istringstream(kernel_release()) >> version.first >> dot >> version.second;
  return version >= std::pair{major, minor};
}

std::optional<long> kernel_setting(const std::string& name) {
  long value = 0;
  return std::ifstream("/proc/sys/" + name) >> value ? std::optional(value) : std::nullopt;
}

bool calls_are_filtered() { return status_field(getpid(), "Seccomp:").ends_with('2'); }

std::string how_to_get_landlock() {
  if (landlock_version() > 0) {
    return "The kernel has it. It fails on some shared folders, so keep the arena and TMPDIR on a "
           "local disk.";
  }
  const int reason = errno;
  if (reason == EOPNOTSUPP) {
    return "The kernel has it, turned off. Add landlock to the lsm= list on the kernel's command "
           "line, and reboot.";
  }
  if (!kernel_is_at_least(5, 13)) {
    return fmt::format("It needs Linux 5.13, and this is {}.", kernel_release());
  }
  constexpr const char* profile =
      "a seccomp profile that allows the landlock_* calls, as those of current Docker and Podman "
      "do";
  if (reason != ENOSYS) return fmt::format("Something forbids it. A container needs {}.", profile);
  return fmt::format(
      "Linux {} is new enough, but it needs a kernel built with CONFIG_SECURITY_LANDLOCK{}.",
      kernel_release(), calls_are_filtered() ? fmt::format(", and {}", profile) : "");
}

}  // namespace arena::jail
