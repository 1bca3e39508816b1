#pragma once

#include <linux/filter.h>

#include <vector>

namespace arena::jail {

// The seccomp allowlist. The launcher compiles it once, and each worker installs it. A system call
// that is not on the list is not executed, and raises SIGSYS.
class SyscallFilter {
 public:
  SyscallFilter();
  void install() const;

 private:
  std::vector<sock_filter> program_;
};

}  // namespace arena::jail
