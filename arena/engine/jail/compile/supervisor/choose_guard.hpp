#pragma once

#include "engine/jail/compile/job.hpp"

namespace arena::compile {

// Returns the first guard that really works for this job's files. Call it in the job's entry/
// folder. If none works and the job needs one, it throws MachineError, with advice for this system.
Guard choose_guard(const Job& job);

}  // namespace arena::compile
