#pragma once

#include "engine/jail/launch_request.hpp"
#include "engine/jail/native/syscall_filter.hpp"

namespace arena::jail {

// Jails this process permanently. Its address space may still grow by `request.memory`.
void confine(const SyscallFilter& filter, const LaunchRequest& request);

}  // namespace arena::jail
