#pragma once

#include <sys/types.h>

#include <cstdint>

#include "base/quantity.hpp"

namespace arena::jail {

// Measures a worker's CPU time and memory from outside, where the bot cannot change the figures. It
// works until the worker is reaped.
class ProcessMeter {
 public:
  ProcessMeter(pid_t worker, pid_t launcher);

  clockid_t cpu_clock() const { return clock_; }
  Duration cpu_time() const;
  // Returns true if the worker is sleeping or reading. Waiting for a free core does not count.
  bool is_blocked() const;
  // The peak size of the address space, without what the worker started with and the bot's stack.
  std::uint64_t peak_memory() const;
  std::uint64_t resident_memory() const;

 private:
  pid_t worker_;
  pid_t launcher_;
  clockid_t clock_{};
};

}  // namespace arena::jail
