#include "engine/jail/privileges.hpp"

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"

namespace arena::jail {

void set_limit(int resource, std::uint64_t amount, const char* action) {
  const rlimit limit{amount, amount};
  if (setrlimit(resource, &limit) != 0) throw_system_error(action);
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

}  // namespace arena::jail
