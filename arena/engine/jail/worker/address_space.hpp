// Controls the addresses of a worker's stack, heap and mappings.
#pragma once

#include <cstdint>
#include <span>

#include "base/quantity.hpp"
#include "engine/jail/fake_environment.hpp"

namespace arena::jail {

// The load heap starts at the first address. The bot's stack lies within `fixed_area_size` above
// the second. Some ARM64 kernels have only 39 bits of addresses, or 512 GiB. They put a program and
// its libraries above 341 GiB, or the libraries at 128 GiB, so these two areas are free there too.
constexpr std::uintptr_t load_heap_area = 192 * gibibyte;
constexpr std::uintptr_t bot_stack_area = 272 * gibibyte;
constexpr std::uintptr_t fixed_area_size = 64 * gibibyte;

// If `addresses` is varied, this moves everything that is allocated or mapped later, including the
// bot's library. The system's address randomisation is not enough: it depends on luck, and may be
// turned off.
void shift_addresses(const FakeEnvironment& fake_environment);

// Maps a stack for the bot, so that its recursion depth does not depend on `ulimit -s`.
void map_bot_stack(const FakeEnvironment& fake_environment);
std::span<char> bot_stack();
// `work` must not return.
[[noreturn]] void run_on_bot_stack(void (*work)());

// Returns true if a memory fault at `address` was caused by an overflow of the bot's stack.
bool overflows_bot_stack(std::uintptr_t address, std::uintptr_t stack_pointer);

}  // namespace arena::jail
