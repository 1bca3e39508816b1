// A source can make a compiler say anything, "No space left on device" too. So what kept a compiler
// from its work is learnt from the kernel, by tracing its system calls and signals.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "engine/jail/compile/job.hpp"

namespace arena::compile {

// The first thing that went wrong for a reason other than the text of the sources.
struct Hindrances {
  // What the machine or the user's limits did, and what to do about it.
  std::optional<std::string> of_machine;
  // Or one of the job's own limits.
  std::optional<Ending> own_limit;
};

class Watch {
 public:
  explicit Watch(const Job& job) : job_(job) {}

  // Follows the process and all that it starts. Returns false if this machine forbids tracing.
  static bool attach(pid_t process);
  // Takes what `waitpid` said of one of those processes, and lets it go on.
  void handle(pid_t process, int status);

  const Hindrances& hindrances() const { return hindrances_; }

 private:
  struct Call {
    std::uint64_t number = 0;
    std::uint64_t new_data = 0;  // the writable memory that it asks for
    bool only_reserves = false;  // addresses, which an allocator can do without
  };

  void note_call(pid_t process);
  void note_error(pid_t process, const Call& call, int error);
  void note_signal(pid_t process, int signal);
  void blame_machine(std::string reason);

  const Job& job_;
  std::map<pid_t, Call> calls_;  // the last that each thread began
  Hindrances hindrances_;
};

// For a compiler that could not be traced: takes it at its word.
Hindrances hindrances_told_in(std::string_view messages);

}  // namespace arena::compile
