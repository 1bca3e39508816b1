#pragma once

#include <cstdint>

#include "sandbox/worker/syscall_filter.hpp"

namespace arena::sandbox {

// Jails this process for good, with `memory` bytes of address space beyond what it has now.
void confine(const SyscallFilter& filter, std::uint64_t memory);

}  // namespace arena::sandbox
