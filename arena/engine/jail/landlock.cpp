#include "engine/jail/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "base/descriptor.hpp"
#include "base/error.hpp"

namespace arena::jail {
namespace {

// struct landlock_ruleset_attr as of ABI 6; Debian 12's header stops at ABI 2. An older kernel
// accepts the longer struct as long as the fields that it does not know are zero.
struct Ruleset {
  std::uint64_t files;
  std::uint64_t network;
  std::uint64_t scopes;
};

// The number of access rights for files. ABI 1 has 13. ABI 2 adds linking across folders, ABI 3
// truncation, and ABI 5 device ioctls.
int file_rights(int version) { return version >= 5 ? 16 : 12 + std::min(version, 3); }

void add_rule(const Descriptor& ruleset, const Grant& grant, std::uint64_t handled) {
  const Descriptor place(open(grant.path.c_str(), O_PATH | O_CLOEXEC));
  if (!place) throw_if_machine_failed("add a Landlock rule");
  struct stat status {};
  if (!place || fstat(place.get(), &status) != 0) return;
  constexpr std::uint64_t move_between_folders = 1 << 13;
  constexpr std::uint64_t truncate = 1 << 14;
  std::uint64_t rights = LANDLOCK_ACCESS_FS_READ_FILE;
  if (grant.use == Grant::run) rights |= LANDLOCK_ACCESS_FS_EXECUTE;
  if (grant.use == Grant::write) rights |= LANDLOCK_ACCESS_FS_WRITE_FILE | truncate;
  if (S_ISDIR(status.st_mode)) rights |= LANDLOCK_ACCESS_FS_READ_DIR;
  if (S_ISDIR(status.st_mode) && grant.use == Grant::write) {
    rights |= LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE |
              LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_DIR | move_between_folders;
  }
  const landlock_path_beneath_attr rule{rights & handled, place.get()};
  if (syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
    throw_system_error("add a Landlock rule");
  }
}

}  // namespace

int landlock_version() {
  const auto version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return std::max(static_cast<int>(version), 0);
}

void enter_landlock(int version, std::span<const Grant> grants) {
  const Ruleset handled{.files = (std::uint64_t{1} << file_rights(version)) - 1,
                        .network = version >= 4 ? 0b11U : 0U,  // TCP bind and connect
                        .scopes = version >= 6 ? 0b11U : 0U};  // abstract sockets and signals
  const auto ruleset = Descriptor::checked(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)),
      "make a Landlock ruleset");
  for (const auto& grant : grants) add_rule(ruleset, grant, handled.files);
  if (syscall(SYS_landlock_restrict_self, ruleset.get(), 0) != 0) {
    throw_system_error("enter the Landlock ruleset");
  }
}

bool landlock_denies_files(int version) {
  const pid_t child = fork();
  if (child < 0) throw_system_error("start a process");
  if (child == 0) {
    try {
      const auto can_read = [] { return open("/proc/self/exe", O_RDONLY) >= 0; };
      if (!can_read() || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) _exit(1);
      enter_landlock(version);
      _exit(!can_read() && errno == EACCES ? 0 : 1);
    } catch (const MachineError&) {
      _exit(1);
    }
  }
  int status = -1;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return status == 0;
}

}  // namespace arena::jail
