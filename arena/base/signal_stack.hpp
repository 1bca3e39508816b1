#pragma once

#include <csignal>
#include <memory>

namespace arena {

// While it lives, this thread's SA_ONSTACK handlers can run even when its stack is used up.
class SignalStack {
 public:
  SignalStack() {
    const stack_t stack{bytes_.get(), 0, size};
    sigaltstack(&stack, &previous_);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack() { sigaltstack(&previous_, nullptr); }

 private:
  static constexpr std::size_t size = 1 << 16;

  // Not zeroed: every worker makes one, and would touch all its pages.
  std::unique_ptr<char[]> bytes_ = std::make_unique_for_overwrite<char[]>(size);
  stack_t previous_{};
};

}  // namespace arena
