// Finds out whether a compiler failed because of the machine. A source can make a compiler print
// anything, even "No space left on device". So the cause is taken from the kernel, by tracing the
// compiler's system calls and signals.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "engine/jail/compile/job.hpp"

namespace arena::compile {

// Why a compiler failed, if the cause is not an error in the sources.
struct FailureCauses {
  // The first failure that the machine or the user's limits caused, and what to do about it.
  std::optional<std::string> machine_problem;
  // The limit of the job itself that the compiler reached.
  std::optional<Status> job_limit;
};

class Tracer {
 public:
  Tracer(const Job& job, Guard guard) : job_(job), guard_(guard) {}

  // Starts tracing the process and its children. Returns false if this machine forbids tracing.
  static bool attach(pid_t process);
  // Handles a status from `waitpid` for a traced process, and lets the process continue.
  void handle(pid_t process, int status);

  const FailureCauses& failure_causes() const { return failure_causes_; }
  // Linux before 5.3 does not tell a tracer how a call has ended.
  bool is_blind() const { return is_blind_; }

 private:
  struct Call {
    std::uint64_t number = 0;
    std::uint64_t new_data = 0;  // the writable memory that it asks for
    bool only_reserves = false;  // it only reserves addresses, and an allocator can do without
  };

  void note_call(pid_t process);
  void note_error(pid_t process, const Call& call, int error);
  void note_signal(pid_t process, int signal);
  void blame_machine(std::string reason);

  const Job& job_;
  Guard guard_;
  bool is_blind_ = false;
  std::map<pid_t, Call> calls_;  // the last call that each thread began
  FailureCauses failure_causes_;
};

// For a compiler that could not be traced. This has to trust the compiler's messages.
FailureCauses failure_causes_in_messages(std::string_view messages);

}  // namespace arena::compile
