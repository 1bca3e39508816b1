// Repeats work that may have failed because of the machine, so that no bot is blamed for it.
#pragma once

#include <chrono>
#include <ctime>
#include <vector>

#include "base/jobs.hpp"
#include "engine/jail/machine_load.hpp"
#include "engine/jail/undecided.hpp"
#include "engine/jail/worker_faults.hpp"

namespace arena::jail {

// The largest factor by which other programs can slow a bot down. The worst case is a bot whose
// tables just fit into the CPU cache: when others use the cache, it must read everything from main
// memory.
constexpr int max_slowdown = 10;

// While this object exists, the workers that this thread starts are on their second try after a
// timeout. They think one at a time, and the load from other programs is measured.
class SecondTry {
 public:
  SecondTry() { current_ = this; }
  SecondTry(const SecondTry&) = delete;
  SecondTry& operator=(const SecondTry&) = delete;
  ~SecondTry() { current_ = nullptr; }

  // Returns null if this thread is not in a second try.
  static SecondTry* current() { return current_; }

  void add_worker(clockid_t cpu_clock) { clocks_.push_back({cpu_clock}); }
  void begin_answer();
  // These two wait until enough time has passed for a measurement.
  bool was_quiet_during_answer() { return was_quiet_since(before_answer_); }
  bool was_quiet_throughout() { return was_quiet_since(at_start_); }

  // Counts the workers that passed a time limit on a busy machine. A worker is no longer in doubt
  // once its overrun is too large to be caused by load.
  void add_doubt() { ++doubts_; }
  void remove_doubt() { --doubts_; }
  bool has_doubt() const { return doubts_ > 0; }

 private:
  struct Reading {
    std::chrono::steady_clock::time_point moment;
    CoreTimes cores;
    Duration own;
  };
  struct OwnClock {
    clockid_t id;
    Duration last_read{};
  };

  Reading read();
  bool was_quiet_since(const Reading& earlier);

  static constinit inline thread_local SecondTry* current_ = nullptr;

  std::vector<CoreGroup> nearby_ = nearby_cores();
  std::vector<OwnClock> clocks_ = {{CLOCK_THREAD_CPUTIME_ID}};
  Reading at_start_ = read();
  Reading before_answer_ = at_start_;
  int doubts_ = 0;
};

// Returns the attempt's result. If a worker is killed from outside, the attempt is repeated, up to
// three tries in all.
template <class Attempt>
auto retry_lost_workers(Attempt attempt) {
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
auto with_second_try(Attempt attempt, TimedOut timed_out) {
  auto outcome = retry_lost_workers(attempt);
  if (timed_out(outcome)) as_second_try([&] { outcome = attempt(); });
  return outcome;
}

}  // namespace arena::jail
