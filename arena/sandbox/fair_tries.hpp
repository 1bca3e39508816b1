// Keeps the machine's faults from becoming a bot's.
#pragma once

#include "base/jobs.hpp"
#include "sandbox/cause_of_death.hpp"

namespace arena::sandbox {

// Makes the attempt again if it loses a worker, up to three times in all.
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

// The other jobs are paused for it: a bot that waits on memory is charged for its neighbours.
template <class Attempt, class Outcome>
void try_again_alone(Attempt attempt, Outcome& outcome) {
  work_alone([&] { outcome = despite_lost_workers(attempt); });
}

// The attempt's outcome, or after a timeout that of a second try.
template <class Attempt, class TimedOut>
auto fairly_tried(Attempt attempt, TimedOut timed_out) {
  auto outcome = despite_lost_workers(attempt);
  if (timed_out(outcome)) try_again_alone(attempt, outcome);
  return outcome;
}

}  // namespace arena::sandbox
