// Keeps the machine's faults from becoming a bot's.
#pragma once

#include "base/jobs.hpp"
#include "engine/jail/cause_of_death.hpp"
#include "engine/jail/undecided.hpp"

namespace arena::jail {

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

// Makes an attempt that has timed out again, with the other jobs paused. A timeout in it stands:
// the machine was quiet, or the overrun was too large for load to explain. After any other overrun
// it throws Undecided. The attempt must start its own workers.
void as_second_try(const std::function<void()>& attempt);

template <class Attempt, class Outcome>
void try_again_alone(Attempt attempt, Outcome& outcome) {
  as_second_try([&] { outcome = attempt(); });
}

// The attempt's outcome, or after a timeout that of a second try. Throws Undecided.
template <class Attempt, class TimedOut>
auto fairly_tried(Attempt attempt, TimedOut timed_out) {
  auto outcome = despite_lost_workers(attempt);
  if (timed_out(outcome)) try_again_alone(attempt, outcome);
  return outcome;
}

}  // namespace arena::jail
