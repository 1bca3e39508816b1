#include "engine/jail/compile/supervisor/tracer.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "engine/jail/compile/messages.hpp"
#include "engine/jail/compile/supervisor/confine.hpp"
#include "engine/jail/process_status.hpp"

namespace arena::compile {
namespace {

// The compiler gets the job's limit, or the user's if that is lower.
bool user_allows(int resource, std::uint64_t amount) { return hard_limit(resource) >= amount; }

std::string no_memory_message() {
  for (const auto& [resource, flag] : {std::pair{RLIMIT_AS, 'v'}, {RLIMIT_DATA, 'd'}}) {
    if (const auto limit = hard_limit(resource); limit != RLIM_INFINITY) {
      return fmt::format("it was refused memory, and `ulimit -{}` allows {}. Raise that limit.",
                         flag, size_text(limit));
    }
  }
  return "it was refused memory. Free some, or use fewer --jobs.";
}

std::string killed_message(int signal) {
  if (const auto seconds = hard_limit(RLIMIT_CPU); seconds != RLIM_INFINITY && signal == SIGKILL) {
    return fmt::format(
        "it was killed, and `ulimit -t` allows {} s. Raise that limit. If the machine ran out of "
        "memory, use fewer --jobs.",
        seconds);
  }
  return fmt::format(
      "it was killed from outside, by signal {}. If the machine ran out of memory, use fewer "
      "--jobs.",
      signal);
}

constexpr const char* no_disk_space_message =
    "there is no room in the folder for temporary files. Make room, or set TMPDIR to another "
    "folder.";

bool starts_a_process(std::uint64_t call) {
#if defined(SYS_vfork)
  if (call == SYS_vfork || call == SYS_fork) return true;
#endif
  return call == SYS_clone || call == SYS_clone3;
}

bool is_nearly_at(pid_t process, std::string_view field, std::uint64_t limit) {
  return jail::status_bytes(process, field) + 256 * kibibyte >= limit;
}

}  // namespace

bool Tracer::attach(pid_t process) {
  constexpr long options = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                           PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL;
  return ptrace(PTRACE_SEIZE, process, nullptr, options) == 0;
}

void Tracer::handle(pid_t process, int status) {
  // SIGKILL is the only signal whose delivery a tracer does not see.
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) blame_machine(killed_message(SIGKILL));
  if (!WIFSTOPPED(status)) return;
  long passed_on = 0;
  if (WSTOPSIG(status) == (SIGTRAP | 0x80)) {
    note_call(process);
  } else if (const bool is_event = status >> 16 != 0; !is_event) {
    passed_on = WSTOPSIG(status);
    note_signal(process, WSTOPSIG(status));
  }
  ptrace(PTRACE_SYSCALL, process, nullptr, passed_on);
}

void Tracer::note_call(pid_t process) {
  __ptrace_syscall_info info{};
  if (ptrace(PTRACE_GET_SYSCALL_INFO, process, sizeof info, &info) <= 0) {
    is_blind_ = is_blind_ || errno == EIO;
    return;
  }
  auto& call = calls_[process];
  if (info.op == PTRACE_SYSCALL_INFO_EXIT && info.exit.is_error != 0) {
    note_error(process, call, static_cast<int>(-info.exit.rval));
  }
  if (info.op != PTRACE_SYSCALL_INFO_ENTRY) return;
  const auto& arguments = info.entry.args;
  call = {info.entry.nr};
  if (call.number == SYS_mremap) {
    call.new_data = arguments[2] - std::min(arguments[1], arguments[2]);
  } else if (call.number == SYS_mmap || call.number == SYS_mprotect) {
    if ((arguments[2] & PROT_WRITE) != 0) call.new_data = arguments[1];
    call.only_reserves =
        call.number == SYS_mmap && arguments[2] == PROT_NONE && (arguments[3] & MAP_NORESERVE) != 0;
  }
}

void Tracer::note_error(pid_t process, const Call& call, int error) {
  switch (error) {
    case ENOMEM:
      if (call.only_reserves || call.number == SYS_madvise) return;
      // The job's own limit would have refused this memory on any machine. The comparison has a
      // margin, because other threads may have freed a little.
      if (call.new_data > 0 &&
          is_nearly_at(process, "VmData:", job_.memory - std::min(job_.memory, call.new_data))) {
        failure_causes_.job_limit = Status::out_of_memory;
        return;
      }
      return blame_machine(no_memory_message());
    case ENOSPC:
    case EDQUOT:
      return blame_machine(no_disk_space_message);
    case EMFILE:
      if (user_allows(RLIMIT_NOFILE, max_open_files)) return;
      [[fallthrough]];
    case ENFILE:
      return blame_machine("it could not open another file. Raise `ulimit -n`.");
    case EAGAIN:
      if (!starts_a_process(call.number)) return;
      return blame_machine("it could not start a process. Raise `ulimit -u`, or use fewer --jobs.");
    case EIO:
      // Under these two, a source could name a file in /proc that cannot be read.
      if (guard_ == Guard::none || guard_ == Guard::bubblewrap) return;
      return blame_machine("it could not read or write a file. Check the disk.");
    default:
      return;
  }
}

void Tracer::note_signal(pid_t process, int signal) {
  siginfo_t info{};
  if (ptrace(PTRACE_GETSIGINFO, process, nullptr, &info) != 0) return;
  if (signal == SIGXFSZ) {
    if (user_allows(RLIMIT_FSIZE, max_output_size)) {
      failure_causes_.job_limit = Status::too_large;
    } else {
      blame_machine("it could not write so large a file. Raise `ulimit -f`.");
    }
  } else if (info.si_code <= 0) {
    // Nothing in the jail can send a signal, so this one came from outside.
    if (signal != SIGPIPE && signal != SIGCONT && signal != SIGSTOP)
      blame_machine(killed_message(signal));
  } else if (signal == SIGBUS) {
    blame_machine(no_disk_space_message);  // writing to a mapped file failed
  } else if (signal == SIGSEGV) {
    // A stack that cannot grow raises SIGSEGV.
    if (!user_allows(RLIMIT_STACK, compiler_stack_size) &&
        is_nearly_at(process, "VmStk:", hard_limit(RLIMIT_STACK))) {
      blame_machine("its stack was too small. Raise `ulimit -s`.");
    }
    if (is_nearly_at(process, "VmSize:", hard_limit(RLIMIT_AS))) blame_machine(no_memory_message());
  }
}

void Tracer::blame_machine(std::string reason) {
  if (!failure_causes_.machine_problem) failure_causes_.machine_problem = std::move(reason);
}

FailureCauses failure_causes_in_messages(std::string_view messages) {
  const auto text = without_source_lines(messages);
  const bool lacks_memory =
      contains_any(text, {"out of memory", "memory exhausted", "memory allocation of",
                          "Cannot allocate memory", "std::bad_alloc'", "failed to map"});
  if (lacks_memory && hard_limit(RLIMIT_AS) == RLIM_INFINITY &&
      hard_limit(RLIMIT_DATA) == RLIM_INFINITY) {
    return {std::nullopt, Status::out_of_memory};
  }
  const bool lacks_size =
      contains_any(text, {"File size limit exceeded", "SIGXFSZ", "File too large"});
  if (lacks_size && user_allows(RLIMIT_FSIZE, max_output_size)) {
    return {std::nullopt, Status::too_large};
  }
  if (lacks_memory || lacks_size || messages.empty() ||
      contains_any(text, {"signal terminated", "with signal", "due to signal", "(signal: ",
                          "Killed", "Terminated", "Segmentation fault", "No space left",
                          "quota exceeded", "Too many open files", "temporarily unavailable"})) {
    return {fmt::format("it was killed, or lacked something. Look at `ulimit -a` and at the room "
                        "in TMPDIR.\n{}",
                        first_errors(messages)),
            std::nullopt};
  }
  return {};
}

}  // namespace arena::compile
