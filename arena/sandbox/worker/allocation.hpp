#pragma once

namespace arena::sandbox {

// Whether malloc or one of its kin has ever failed in this process. Nothing else tells running out
// of memory from a null pointer.
bool allocation_was_refused();

}  // namespace arena::sandbox
