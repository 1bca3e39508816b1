#pragma once

#include "sandbox/launch_order.hpp"
#include "sandbox/worker/syscall_filter.hpp"

namespace arena::sandbox {

// Jails this process for good, with the order's memory beyond the address space that it has now.
void confine(const SyscallFilter& filter, const LaunchOrder& order);

}  // namespace arena::sandbox
