#pragma once

#include <cstddef>
#include <optional>

#include "engine/jail/fake_environment.hpp"

namespace arena::jail {

// Returns the size of the last allocation that failed, or 0. This is the only way to tell running
// out of memory from an ordinary null pointer.
std::size_t refused_allocation();

// If `unset_memory` is varied, each new block is filled with a byte that depends on the
// environment. If `addresses` is varied, blocks are handed out in a different order.
void fake_allocation(const FakeEnvironment& fake_environment);

// The byte that fills uninitialised memory, if it is filled.
inline std::optional<int> fill_byte;

void fill_unused_stack();
// Fills the stack below the caller with that byte, to expose a bot's uninitialised local variables.
inline void fill_stack_if_faked() {
  if (fill_byte) [[unlikely]]
    fill_unused_stack();
}

}  // namespace arena::jail
