#pragma once

#include <csignal>
#include <vector>

namespace arena {

// While it lives, this thread's SA_ONSTACK handlers can run even when its stack is used up.
class SignalStack {
 public:
  SignalStack() {
    const stack_t stack{bytes_.data(), 0, bytes_.size()};
    sigaltstack(&stack, &previous_);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack() { sigaltstack(&previous_, nullptr); }

 private:
  std::vector<char> bytes_ = std::vector<char>(1 << 16);
  stack_t previous_{};
};

}  // namespace arena
