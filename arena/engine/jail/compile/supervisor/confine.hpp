#pragma once

#include "engine/jail/compile/job.hpp"

namespace arena::compile {

// An assembler that includes its own input opens files until it is stopped.
constexpr std::uint64_t max_open_files = 1024;
constexpr std::uint64_t compiler_stack_size = 16 * mebibyte;

// Returns the user's hard limit for the resource. A compiler cannot get more than that.
std::uint64_t hard_limit(int resource);

// The job's grants, and its own folders.
std::vector<jail::Grant> grants_of(const Job& job);

// Jails this process and its children, for running one of the job's commands. Returns the words
// that must go before that command. The broker's descriptor is sent to the socket `supervisor`.
// Throws MachineError.
Arguments confine_compiler(const Job& job, Guard guard, Duration time_left, int supervisor);

}  // namespace arena::compile
