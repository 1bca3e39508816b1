#pragma once

#include <cstddef>

#include "sandbox/disguise.hpp"

namespace arena::sandbox {

// The size of the last request that malloc or one of its kin refused, or 0. Nothing else tells
// running out of memory from a null pointer.
std::size_t refused_allocation();

// From now on, varied `unset_memory` fills each new block with a byte of the disguise's own, and
// varied `addresses` hands blocks out in another order.
void disguise_allocation(const Disguise& disguise);

// Fills the stack below the caller in the same way, for a bot's uninitialised local variables.
void dirty_stack();

}  // namespace arena::sandbox
