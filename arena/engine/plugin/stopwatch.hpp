#pragma once

#include <cstdint>

#include "base/quantity.hpp"

namespace arena::plugin {

// The seccomp filter allows clock_gettime only with this value as an extra third argument. So a
// bot's direct system call is trapped, and gets the bot's clock too. This is not a security
// measure.
constexpr long real_clock_mark = 0x7EA1;

// Measures the CPU time of one bot on this thread. Asking the kernel takes ten times as long as a
// bot expects a clock to take. So the processor's counter of wall time says when that is due: CPU
// time cannot have advanced further than wall time.
class Stopwatch {
 public:
  // Stands still while the thread does other work. Otherwise it runs on.
  void start();
  void stop();
  bool is_running() const { return is_running_; }

  // Returns true if the last measurement may be more than about 30 µs old.
  bool is_due() const { return ticks() - measured_at_ > ticks_between_measurements_; }
  Duration measure();
  Duration last_measured() const { return measured_; }

 private:
#if defined(__x86_64__)
  static std::uint64_t ticks() { return __builtin_ia32_rdtsc(); }
  static constexpr std::uint64_t ticks_between_measurements_ = 1 << 16;
#else
  static std::uint64_t ticks() {
    std::uint64_t count = 0;
    asm volatile("mrs %0, cntvct_el0" : "=r"(count));
    return count;
  }
  static std::uint64_t ticks_per_second() {
    std::uint64_t frequency = 0;
    asm("mrs %0, cntfrq_el0" : "=r"(frequency));
    return frequency;
  }
  std::uint64_t ticks_between_measurements_ = ticks_per_second() >> 15;
#endif

  bool is_running_ = false;
  Duration zero_{};  // the thread's CPU time at which this watch would have shown 0
  Duration measured_{};
  std::uint64_t measured_at_ = 0;
};

}  // namespace arena::plugin
