#pragma once

#include <span>
#include <string>

namespace arena::jail {

// The kernel's Landlock ABI, or 0 if it has none; errno then says why.
int landlock_version();

// Whether a process that is denied all really cannot open a file. Forks: call it with one thread.
bool landlock_denies_files(int version);

// Of a file, or of all that is in a folder. A path that is not there grants nothing.
struct Grant {
  enum Use { read, run, write };  // the last two include the first
  std::string path;
  Use use = read;
};

// Denies this process, for good, all else that the kernel's Landlock can deny. Needs no_new_privs.
void enter_landlock(int version, std::span<const Grant> grants = {});

}  // namespace arena::jail
