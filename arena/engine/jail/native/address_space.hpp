// Controls the addresses of a worker's stack, heap and mappings.
#pragma once

#include <cstdint>

#include "engine/jail/fake_environment.hpp"

namespace arena::jail {

// If `addresses` is varied, this moves everything that is allocated or mapped later, including the
// bot's library. The system's address randomisation is not enough: it depends on luck, and may be
// turned off.
void shift_addresses(const FakeEnvironment& fake_environment);

// Maps a stack for the bot, so that its recursion depth does not depend on `ulimit -s`.
void map_bot_stack(const FakeEnvironment& fake_environment);
// `work` must not return.
[[noreturn]] void run_on_bot_stack(void (*work)());

// Returns true if a memory fault at `address` was caused by an overflow of the bot's stack.
bool overflows_bot_stack(std::uintptr_t address, std::uintptr_t stack_pointer);

}  // namespace arena::jail
