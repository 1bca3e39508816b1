#pragma once

#include "sandbox/disguise.hpp"

namespace arena::sandbox {

// Whether malloc or one of its kin has ever failed in this process. Nothing else tells running out
// of memory from a null pointer.
bool allocation_was_refused();

// From now on, varied `unset_memory` fills each new block with a byte of the disguise's own, and
// varied `addresses` hands blocks out in another order.
void disguise_allocation(const Disguise& disguise);

// Fills the stack below the caller in the same way, for a bot's uninitialised local variables.
void dirty_stack();

}  // namespace arena::sandbox
