#pragma once

namespace arena::sandbox {

// The kernel's Landlock ABI, or 0 if it has none; errno then says why.
int landlock_version();

// Whether a process that is denied all really cannot open a file. Forks: call it with one thread.
bool landlock_denies_files(int version);

// Denies this process, for good, all that the kernel's Landlock can deny. Needs no_new_privs.
void deny_all_with_landlock(int version);

}  // namespace arena::sandbox
