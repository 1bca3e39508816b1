#pragma once

namespace arena::sandbox {

// The kernel's Landlock ABI, or 0 if it has none.
int landlock_version();

// Denies this process, for good, all that the kernel's Landlock can deny. Needs no_new_privs.
void deny_all_with_landlock(int version);

}  // namespace arena::sandbox
