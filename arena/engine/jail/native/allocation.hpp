#pragma once

#include <cstddef>

#include "engine/jail/fake_environment.hpp"

namespace arena::jail {

// The size of the last request that malloc or one of its kin refused, or 0. Nothing else tells
// running out of memory from a null pointer.
std::size_t refused_allocation();

// From now on, varied `unset_memory` fills each new block with a byte of the disguise's own, and
// varied `addresses` hands blocks out in another order.
void fake_allocation(const FakeEnvironment& fake_environment);

// That byte, or 0.
inline int dirt = 0;

void fill_stack_with_dirt();
// Fills the stack below the caller in the same way, for a bot's uninitialised local variables.
inline void dirty_stack() {
  if (dirt != 0) [[unlikely]]
    fill_stack_with_dirt();
}

}  // namespace arena::jail
