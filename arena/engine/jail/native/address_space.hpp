// Where a worker's stack, heap and mappings lie.
#pragma once

#include <cstdint>

#include "engine/jail/fake_environment.hpp"

namespace arena::jail {

// With varied `addresses`, moves all that is allocated or mapped from now on, the bot too. The
// system's own randomisation would leave that to luck, and may be turned off.
void shift_addresses(const FakeEnvironment& fake_environment);

// Maps a stack for the bot, so that how deep it can recurse does not depend on `ulimit -s`.
void map_bot_stack(const FakeEnvironment& fake_environment);
// `work` must not return.
[[noreturn]] void run_on_bot_stack(void (*work)());

// Whether a memory fault at that address, with that stack pointer, came of using up that stack.
bool overflows_bot_stack(std::uintptr_t address, std::uintptr_t stack_pointer);

}  // namespace arena::jail
