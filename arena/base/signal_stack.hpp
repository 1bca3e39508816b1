#pragma once

#include <csignal>
#include <memory>

namespace arena {

// While this object exists, the thread's SA_ONSTACK handlers can run even after a stack overflow.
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

  // The bytes are not zeroed, because that would make every worker touch all of these pages.
  std::unique_ptr<char[]> bytes_ = std::make_unique_for_overwrite<char[]>(size);
  stack_t previous_{};
};

}  // namespace arena
