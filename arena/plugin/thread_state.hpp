#pragma once

#include <fpu_control.h>

#include <cerrno>
#include <cstdint>

namespace arena::plugin {

// How the processor rounds, and whether it takes tiny numbers for zero. A bot can change that
// without calling any function. This is fegetmode and fesetmode, but cheap enough for every move.
class ArithmeticMode {
 public:
  static ArithmeticMode current() {
    ArithmeticMode mode;
    _FPU_GETCW(mode.control_);
#if defined(__x86_64__)
    mode.vector_control_ = static_cast<std::uint16_t>(__builtin_ia32_stmxcsr() & ~status_bits);
#endif
    return mode;
  }

  void apply() const {
    _FPU_SETCW(control_);
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr((__builtin_ia32_stmxcsr() & status_bits) | vector_control_);
#endif
  }

  bool operator==(const ArithmeticMode&) const = default;

 private:
  static constexpr unsigned status_bits = 0x3F;

  fpu_control_t control_ = 0;
  std::uint16_t vector_control_ = 0;
};

// What one seat of one game leaves in the thread that runs it: errno and the arithmetic mode.
class ThreadState {
 public:
  explicit ThreadState(ArithmeticMode as_loaded) : own_mode_(as_loaded) {}

  // While it lives, the thread has the seat's state.
  class Use {
   public:
    explicit Use(ThreadState& state) : state_(state) {
      errno = state_.error_number_;
      if (state_.own_mode_ != state_.outer_mode_) [[unlikely]]
        state_.own_mode_.apply();
    }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() {
      state_.error_number_ = errno;
      state_.own_mode_ = ArithmeticMode::current();
      if (state_.own_mode_ != state_.outer_mode_) [[unlikely]]
        state_.outer_mode_.apply();
    }

   private:
    ThreadState& state_;
  };

 private:
  int error_number_ = 0;
  ArithmeticMode own_mode_;
  ArithmeticMode outer_mode_ = ArithmeticMode::current();
};

}  // namespace arena::plugin
