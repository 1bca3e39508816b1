#pragma once

#include <sys/types.h>

#include <cstdint>

#include "base/quantity.hpp"

namespace arena::jail {

// Reads a worker's use of the machine from outside, where the bot cannot change it. Works until the
// worker is reaped.
class Meter {
 public:
  Meter(pid_t worker, pid_t launcher);

  Duration cpu_time() const;
  // Waiting for something other than a core: sleeping, or reading.
  bool is_blocked() const;
  // The most address space that it has had, beyond what it started with and the bot's stack.
  std::uint64_t peak_memory() const;
  std::uint64_t resident_memory() const;

 private:
  pid_t worker_;
  pid_t launcher_;
  clockid_t clock_{};
};

}  // namespace arena::jail
