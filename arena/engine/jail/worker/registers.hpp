#pragma once

#include <ucontext.h>

#include <array>
#include <cstdint>

namespace arena::jail {

// The processor's registers, as a signal handler receives them. Changes take effect when it
// returns.
class Registers {
 public:
  explicit Registers(void* context) : machine_(static_cast<ucontext_t*>(context)->uc_mcontext) {}

#if defined(__x86_64__)
  long argument(int index) const {
    constexpr std::array order = {REG_RDI, REG_RSI, REG_RDX, REG_R10};
    return machine_.gregs[order.at(index)];
  }
  void set_result(long result) { machine_.gregs[REG_RAX] = result; }
  std::uintptr_t instruction() const { return machine_.gregs[REG_RIP]; }
  std::uintptr_t stack() const { return machine_.gregs[REG_RSP]; }
  // Use this directly after a call instruction, to go back into that instruction.
  void undo_call() {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the register holds a pointer
    machine_.gregs[REG_RIP] = *reinterpret_cast<const greg_t*>(stack()) - 1;
    machine_.gregs[REG_RSP] += sizeof(greg_t);
  }
  // While a process is stepping, it gets SIGTRAP after each instruction.
  static constexpr bool can_step = true;
  void set_stepping(bool is_on) {
    constexpr greg_t trap_flag = 0x100;
    machine_.gregs[REG_EFL] = (machine_.gregs[REG_EFL] & ~trap_flag) | (is_on ? trap_flag : 0);
  }
#else
  long argument(int index) const { return static_cast<long>(machine_.regs[index]); }
  void set_result(long result) { machine_.regs[0] = result; }
  std::uintptr_t instruction() const { return machine_.pc; }
  std::uintptr_t stack() const { return machine_.sp; }
  void undo_call() { machine_.pc = machine_.regs[30] - 4; }
  static constexpr bool can_step = false;  // only a debugger can make ARM64 do so
  static void set_stepping(bool /*is_on*/) {}
#endif

  template <class Target>
  Target* pointer(int index) const {
    return reinterpret_cast<Target*>(argument(index));  // NOLINT(performance-no-int-to-ptr)
  }
  // The kernel ignores the upper 32 bits of an int argument.
  int integer(int index) const { return static_cast<int>(argument(index)); }

 private:
  mcontext_t& machine_;
};

}  // namespace arena::jail
