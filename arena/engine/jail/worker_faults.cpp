#include "engine/jail/worker_faults.hpp"

#include <fmt/core.h>
#include <seccomp.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <memory>

#include "base/room.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/forbidden_calls.hpp"
#include "engine/jail/launch_request.hpp"

namespace arena::jail {
namespace {

using sim::Fault;
using sim::Verdict;

std::string name_of_call(int number) {
  // libseccomp uses negative numbers for calls that exist only on other processors.
  const std::unique_ptr<char, decltype(&std::free)> found(
      number >= 0 ? seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number) : nullptr,
      &std::free);
  return found ? found.get() : std::to_string(number);
}

// `action` completes the sentence "It tried to ...".
Fault forbidden(std::string_view action, std::string_view advice) {
  return {Verdict::forbidden, fmt::format("It tried to {}.\n{}", action, advice)};
}

// `path` is the file that the call named, or empty.
Fault explain_system_call(int number, std::string_view path) {
  const auto* group = forbidden_group_of(number);
  if (group == nullptr) return invalid_message_fault();
  const auto& [numbers, action, advice] = *group;
  if (action == nullptr) return forbidden("make the system call " + name_of_call(number), advice);
  return forbidden(path.empty() ? action : fmt::format("{} {}", action, in_quotes(path)), advice);
}

// `action` completes the sentence "It ...".
Fault crash(std::string_view action, std::string_view advice) {
  return {Verdict::crash, fmt::format("It {}.\n{}", action, advice)};
}

// A worker's text is not trusted. Returns its first few lines, made safe to print.
std::string safe_lines(std::string_view text) {
  auto lines = split(text.substr(0, 1000), '\n');
  lines.resize(std::min<std::size_t>(lines.size(), 4));
  return printable_lines(joined(lines, "\n"), "\n");
}

// Explains the signals that only a bot's own instructions can raise. The worker ignores them when
// another process sends them.
std::optional<Fault> explain_processor_fault(int signal) {
  switch (signal) {
    case SIGSEGV:
    case SIGBUS:
      return crash("used memory that is not its own (segmentation fault)",
                   "Look for an index out of range, or a pointer that was never set or was freed.");
    case SIGFPE:
      return crash("divided an integer by zero (SIGFPE)", "Check the divisor of each / and %.");
    case SIGTRAP:
#if defined(__aarch64__)
      // This processor divides by zero without a signal, so the compiler adds a trap there.
      return crash("divided an integer by zero, or ran an illegal instruction or a trap",
                   "Check the divisor of each / and %, and look for a function that returns "
                   "nothing.");
#endif
    case SIGILL:
      return crash("ran an illegal instruction or a trap",
                   "Look for a function that returns nothing, and compile without -march=native.");
    default:
      return std::nullopt;
  }
}

Fault explain_signal(int signal) {
  if (signal == SIGABRT) {
    return crash("aborted (SIGABRT)",
                 "Look for abort(), memory that was freed twice, or a write past an array's end.");
  }
  return explain_processor_fault(signal).value_or(
      crash(fmt::format("sent itself signal {}", signal), "Return from the function instead."));
}

Fault explain_exit(int status) {
  return crash(fmt::format("called exit({})", status), "Return from the function instead.");
}

std::string request_text(std::uint64_t size) {
  const auto bytes = static_cast<std::int64_t>(size);
  return bytes < 0 ? "a negative size" : counted(bytes, "byte");
}

// `refused` is the size of the allocation that failed, or 0 if that is not known.
Fault out_of_memory(std::optional<MemoryUse> memory, std::uint64_t refused = 0) {
  std::string text = "It ran out of memory";
  if (memory) {
    text += fmt::format(": the limit is {}. It had used up to {}", size_text(memory->limit),
                        measured_size_text(memory->peak));
  }
  if (refused != 0) text += fmt::format(", and was then refused {}", request_text(refused));
  return {Verdict::memory, text +
                               ".\nCheck the sizes that it asks for, free what it no longer needs, "
                               "or keep smaller tables."};
}

Fault explain_failure(const std::string& reason) {
  const char* advice = "That is the bot's own reason.";
  if (reason.starts_with("uncaught exception")) advice = "Catch it, or mend what throws it.";
  if (reason.starts_with("panic")) advice = "Mend what leads to the panic.";
  return {Verdict::crash, fmt::format("It failed: {}\n{}", reason, advice)};
}

Fault explain(const FailureReport& report, std::string_view text, MemoryUse memory) {
  switch (report.cause) {
    case Cause::refused:
      for (const auto verdict :
           {Verdict::unloadable, Verdict::incompatible, Verdict::memory, Verdict::compile_error,
            Verdict::ambiguous, Verdict::illegal_move, Verdict::crash}) {
        if (report.code == static_cast<int>(verdict)) return {verdict, safe_lines(text)};
      }
      break;
    case Cause::cannot_share:
      return {Verdict::crash, fmt::format("{}{}", cannot_share_text, safe_lines(text))};
    case Cause::gave_up:
      if (report.code == ARENA_OUT_OF_MEMORY) return out_of_memory(memory, report.refused_size);
      return explain_give_up(report.code, text, memory);
    case Cause::signal:
      return explain_signal(report.code);
    case Cause::null_pointer:
      return crash("used a null pointer (segmentation fault)",
                   "Check that each pointer is set before it is followed.");
    case Cause::stack_overflow:
      return crash(fmt::format("had a stack overflow (segmentation fault): the stack holds {}",
                               size_text(bot_stack_size)),
                   "Look for endless recursion, and move large local arrays into its state.");
    case Cause::assertion:
      return crash(fmt::format("failed {}", safe_lines(text)),
                   "Find out why that condition was false.");
    case Cause::exited:
      return explain_exit(report.code);
    case Cause::exception:
      return explain_failure(fmt::format("uncaught exception: {}", safe_lines(text)));
    case Cause::system_call:
      return explain_system_call(report.code, text);
    case Cause::thread:
      return forbidden("start a thread", "A bot has one thread. Do all of its work there.");
    case Cause::file:
      return forbidden("open the file " + in_quotes(text),
                       "A game has no files. Put the data that it needs into its source.");
    case Cause::library:
      return forbidden("load another library", "Link that library statically.");
    case Cause::interrupted:
      break;
  }
  return invalid_message_fault();
}

// The printed text includes the C library's own error messages.
std::string last_lines_note(std::string_view printed) {
  const auto lines = split(trimmed(printed.substr(0, 1000)), '\n');
  std::string note = "It last printed:";
  for (const auto& line : std::span(lines).last(std::min<std::size_t>(lines.size(), 3))) {
    note += "\n| " + cut_to_width(printable(line), 160);
  }
  return note;
}

}  // namespace

Fault explain_give_up(std::uint32_t why, std::string_view text, std::optional<MemoryUse> memory) {
  if (why == ARENA_OUT_OF_MEMORY) return out_of_memory(memory);
  const auto reason = text.empty() ? "no reason given" : safe_lines(text);
  if (why == ARENA_BAD_SETTINGS) {
    return {Verdict::incompatible, fmt::format("It cannot play with these settings: {}.", reason)};
  }
  return explain_failure(reason);
}

Fault explain_failure_report(std::string_view payload, MemoryUse memory) try {
  WireReader reader(payload);
  const auto report = reader.get<FailureReport>();
  Fault fault = explain(report, reader.get_bytes(report.text_size), memory);
  // A crash after a failed allocation is reported as running out of memory.
  if (fault.verdict == Verdict::crash && report.refused_size != 0 &&
      report.cause != Cause::stack_overflow && report.cause != Cause::cannot_share) {
    auto crash_text = fault.detail.substr(0, fault.detail.find('\n'));
    crash_text.erase(0, 2);  // "It"
    fault = out_of_memory(memory, report.refused_size);
    fault.notes.push_back(fmt::format("After that, it{}", crash_text));
  }
  fault.lane = report.lane;
  fault.trace.assign(report.trace.begin(), std::ranges::find(report.trace, 0));
  if (!trimmed(reader.rest()).empty()) fault.notes.push_back(last_lines_note(reader.rest()));
  return fault;
} catch (const WireError&) {
  return invalid_message_fault();
}

Fault explain_wait_status(int status) {
  if (WIFEXITED(status)) return explain_exit(WEXITSTATUS(status));
  const int signal = WTERMSIG(status);
  if (signal == SIGSYS) {
    return forbidden("make a system call that the jail does not allow",
                     "Use the C library's functions, and leave its signal mask alone.");
  }
  if (const auto fault = explain_processor_fault(signal)) return *fault;
  throw WorkerLost(fmt::format(
      "workers keep being killed from outside, the last by signal {}. No bot is to blame.\n"
      "{} Then run the command again.",
      signal, advice_on_memory()));
}

Fault invalid_message_fault() {
  return {Verdict::forbidden,
          "It damaged the arena's own channel.\n"
          "Look for a write past the end of its state or of an array, or to a file descriptor."};
}

}  // namespace arena::jail
