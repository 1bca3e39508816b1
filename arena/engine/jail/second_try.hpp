#pragma once

#include <sys/types.h>

#include <chrono>
#include <ctime>
#include <vector>

#include "engine/jail/machine_load.hpp"

namespace arena::jail {

// How many times slower other programs can make a bot. One whose tables just fit into the CPU's
// cache suffers most: it then gets each word from main memory.
constexpr int largest_slowdown = 10;

// While it lives, this thread's new workers are on their second try after a timeout. They think one
// at a time, and the load of other programs is measured.
class SecondTry {
 public:
  SecondTry();
  SecondTry(const SecondTry&) = delete;
  SecondTry& operator=(const SecondTry&) = delete;
  ~SecondTry();

  // Null if this thread has none.
  static SecondTry* current();

  void add_worker(pid_t worker);
  void begin_answer();
  // Each waits until there is enough to measure.
  bool was_quiet_during_answer() { return was_quiet_since(before_answer_); }
  bool was_quiet_throughout() { return was_quiet_since(at_start_); }

  // A worker is in doubt from an overrun on a busy machine until that grows too large for doubt.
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

  std::vector<CoreGroup> nearby_ = nearby_cores();
  std::vector<OwnClock> clocks_ = {{CLOCK_THREAD_CPUTIME_ID}};
  Reading at_start_ = read();
  Reading before_answer_ = at_start_;
  int doubts_ = 0;
};

}  // namespace arena::jail
