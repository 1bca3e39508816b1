#pragma once

namespace arena::sandbox {

// Whether malloc or one of its kin has ever failed in this process. Nothing else tells running out
// of memory from a null pointer.
bool allocation_was_refused();

// From now on, the start of each block from malloc is filled with this byte.
void dirty_new_memory(int byte);

}  // namespace arena::sandbox
