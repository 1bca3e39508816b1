#pragma once

#include "engine/jail/compile/job.hpp"

namespace arena::compile {

// An assembler that includes its own input opens files until it is stopped.
constexpr std::uint64_t most_open_files = 1024;
constexpr std::uint64_t compilers_stack = 16 * mebibyte;

// The most that a compiler can be given of that resource.
std::uint64_t users_limit(int resource);

// Jails this process, and all that it starts, for one of the job's commands. Throws MachineError.
void confine_compiler(const Job& job, Duration time_left);

}  // namespace arena::compile
