#pragma once

#include "compile/job.hpp"

namespace arena::compile {

// Jails this process, and all that it starts, for one of the job's commands. Throws MachineError.
void confine_compiler(const Job& job, Duration time_left);

}  // namespace arena::compile
