#pragma once

#include "engine/jail/launch_order.hpp"
#include "engine/jail/native/syscall_filter.hpp"

namespace arena::jail {

// Jails this process for good, with the order's memory beyond the address space that it has now.
void confine(const SyscallFilter& filter, const LaunchOrder& order);

}  // namespace arena::jail
