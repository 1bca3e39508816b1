#pragma once

#include <linux/filter.h>

#include <vector>

#include "engine/jail/launch_request.hpp"

namespace arena::jail {

// The seccomp allowlist. The launcher builds it once, and each worker installs it. A system call
// that is not on the list is not executed, and raises SIGSYS.
using SyscallFilter = std::vector<sock_filter>;
SyscallFilter build_syscall_filter(bool has_broker);

// Jails this process permanently. Its address space may still grow by `request.memory`.
void confine(const SyscallFilter& filter, const LaunchRequest& request);

}  // namespace arena::jail
