#include "sandbox/landlock.hpp"

#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "base/descriptor.hpp"
#include "base/error.hpp"

namespace arena::sandbox {
namespace {

// struct landlock_ruleset_attr as of ABI 6; Debian 12's header stops at ABI 2. An older kernel
// accepts the longer struct as long as the fields that it does not know are zero.
struct Ruleset {
  std::uint64_t files;
  std::uint64_t network;
  std::uint64_t scopes;
};

// ABI 1 has 13 rights on files; 2 adds linking across folders, 3 truncation and 5 device ioctls.
int file_rights(int version) { return version >= 5 ? 16 : 12 + std::min(version, 3); }

}  // namespace

int landlock_version() {
  const auto version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return std::max(static_cast<int>(version), 0);
}

void deny_all_with_landlock(int version) {
  const Ruleset handled{.files = (std::uint64_t{1} << file_rights(version)) - 1,
                        .network = version >= 4 ? 0b11U : 0U,  // TCP bind and connect
                        .scopes = version >= 6 ? 0b11U : 0U};  // abstract sockets and signals
  const auto ruleset = Descriptor::checked(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)),
      "make a Landlock ruleset");
  if (syscall(SYS_landlock_restrict_self, ruleset.get(), 0) != 0) {
    throw_system_error("enter the Landlock ruleset");
  }
}

}  // namespace arena::sandbox
