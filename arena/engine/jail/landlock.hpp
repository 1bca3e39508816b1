#pragma once

#include <span>
#include <string>

namespace arena::jail {

// Returns the kernel's Landlock ABI version. Returns 0 and sets errno if the kernel has no
// Landlock.
int landlock_version();

// Tests that Landlock really stops a process from opening a file. It forks, so call it while the
// program has only one thread.
bool landlock_denies_files(int version);

// Permission to use a file, or everything in a folder. A path that does not exist grants nothing.
struct Grant {
  enum Use { read, run, write };  // `run` and `write` include `read`
  std::string path;
  Use use = read;
};

// Permanently denies this process everything that Landlock can deny, except for the grants. The
// process must have set no_new_privs.
void enter_landlock(int version, std::span<const Grant> grants = {});

}  // namespace arena::jail
