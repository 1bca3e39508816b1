// One run of a command in the compiler's jail.
#pragma once

#include "engine/jail/compile/job.hpp"
#include "engine/jail/compile/supervisor/tracer.hpp"

namespace arena::compile {

struct Attempt {
  Outcome outcome;
  Duration cpu_time{};
  FailureCauses failure_causes{};
};

// Call it in the job's entry/ folder. Throws MachineError. No process is left when it ends.
Attempt attempt(const Job& job, Guard guard, const Arguments& command, Duration time_left,
                bool wants_tracer);

}  // namespace arena::compile
