// Repeats work that may have failed because of the machine, so that no bot is blamed for it.
#pragma once

#include "base/jobs.hpp"
#include "engine/jail/undecided.hpp"
#include "engine/jail/worker_faults.hpp"

namespace arena::jail {

// Returns the attempt's result. If a worker is killed from outside, the attempt is repeated, up to
// three tries in all.
template <class Attempt>
auto despite_lost_workers(Attempt attempt) {
  for (int tries = 1;; ++tries) {
    try {
      return attempt();
    } catch (const WorkerLost&) {
      if (tries == 3) throw;
    }
  }
}

// Repeats an attempt that timed out, while the other jobs are paused. A timeout in this second try
// counts if the machine was quiet, or if the overrun is too large to be caused by load. Any other
// overrun throws Undecided. The attempt must start its own workers.
void as_second_try(const std::function<void()>& attempt);

// Returns the attempt's result, or the result of a second try if it timed out. Throws Undecided.
template <class Attempt, class TimedOut>
auto fairly_tried(Attempt attempt, TimedOut timed_out) {
  auto outcome = despite_lost_workers(attempt);
  if (timed_out(outcome)) as_second_try([&] { outcome = attempt(); });
  return outcome;
}

}  // namespace arena::jail
