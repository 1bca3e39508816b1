#pragma once

#include <linux/filter.h>

#include <vector>

namespace arena::jail {

// The seccomp allowlist: compiled once in the launcher, and installed by each worker. A call that
// is not on it is not made, and raises SIGSYS.
class SyscallFilter {
 public:
  SyscallFilter();
  void install() const;

 private:
  std::vector<sock_filter> program_;
};

}  // namespace arena::jail
