#pragma once

#include <fpu_control.h>

#include <cerrno>
#include <cstdint>
#include <string_view>

namespace arena::plugin {

// How the processor rounds, and whether it treats tiny numbers as zero. A bot can change that
// without calling any function. This class is an inline version of fegetmode and fesetmode.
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

  // It is faster than `current`, but does not notice if only the vector unit's mode has changed.
  bool seems_current() const {
    fpu_control_t control = 0;
    _FPU_GETCW(control);
    return control == control_;
  }

  bool operator==(const ArithmeticMode&) const = default;

 private:
  static constexpr unsigned status_bits = 0x3F;

  fpu_control_t control_ = 0;
  std::uint16_t vector_control_ = 0;
};

// Returns false if the loaded library surely cannot change the vector unit's mode. That saves a
// check after each move, which on some processors takes as long as a simple bot's move.
bool may_set_vector_mode(std::string_view path);

// The errno and the arithmetic mode of one seat of one game. Use it on the thread that made it.
class ThreadState {
 public:
  ThreadState(ArithmeticMode as_loaded, bool sets_vector_mode)
      : own_mode_(as_loaded), is_unusual_(sets_vector_mode || own_mode_ != host_mode_) {}

  // While it lives, the thread has the seat's state.
  class Use {
   public:
    explicit Use(ThreadState& state) : state_(state) {
      *state_.threads_errno_ = state_.error_number_;
      if (state_.is_unusual_) [[unlikely]]
        state_.take_own_mode();
    }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() {
      state_.error_number_ = *state_.threads_errno_;
      if (state_.is_unusual_ || !state_.host_mode_.seems_current()) [[unlikely]]
        state_.keep_own_mode();
    }

   private:
    ThreadState& state_;
  };

 private:
  void take_own_mode() const {
    if (own_mode_ != host_mode_) own_mode_.apply();
  }
  void keep_own_mode() {
    is_unusual_ = true;
    own_mode_ = ArithmeticMode::current();
    if (own_mode_ != host_mode_) host_mode_.apply();
  }

  int* threads_errno_ = &errno;  // finding it is a call, which costs as much as a simple move
  int error_number_ = 0;
  ArithmeticMode own_mode_;
  ArithmeticMode host_mode_ = ArithmeticMode::current();
  bool is_unusual_;  // true if the seat's mode may differ from the host's
};

}  // namespace arena::plugin
