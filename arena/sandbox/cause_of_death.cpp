#include "sandbox/cause_of_death.hpp"

#include <seccomp.h>
#include <sys/wait.h>

#include <csignal>
#include <memory>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::sandbox {
namespace {

using sim::Fault;
using sim::Verdict;

// A worker's text may hold anything, but keeps its lines.
std::string safe_lines(std::string_view text) {
  auto lines = split(text.substr(0, 1000), '\n');
  lines.resize(std::min<std::size_t>(lines.size(), 4));
  for (auto& line : lines) line = printable(line);
  return joined(lines, "\n");
}

// The signals that a bot can bring on itself without a system call.
const char* crash_words(int signal) {
  switch (signal) {
    case SIGSEGV:
    case SIGBUS:
      return "It used memory that is not its own (segmentation fault).\n"
             "Look for a null pointer, an index out of range or endless recursion.";
    case SIGFPE:
      return "It divided an integer by zero (SIGFPE).\nCheck the divisor of each / and %.";
    case SIGABRT:
      return "It aborted (SIGABRT).\nLook for a failed assert or memory that was freed twice.";
    case SIGILL:
    case SIGTRAP:
      return "It ran an illegal instruction or a trap.\n"
             "Look for a function that returns nothing, and compile without -march=native.";
    default:
      return nullptr;
  }
}

Fault explain_signal(int signal) {
  const char* words = crash_words(signal);
  return {Verdict::crash, words != nullptr ? words
                                           : "It sent itself signal " + std::to_string(signal) +
                                                 ".\nReturn a move instead."};
}

Fault explain_exit(int status) {
  return {Verdict::crash,
          "It called exit(" + std::to_string(status) + ").\nReturn a move instead."};
}

Fault forbidden(const std::string& deed) {
  return {Verdict::forbidden,
          "It " + deed + ".\nA bot has one thread, and no files, network or other processes."};
}

Fault explain_system_call(int number, std::string_view path) {
  if (!path.empty()) return forbidden("tried to reach the file " + in_quotes(path));
  const std::unique_ptr<char, decltype(&std::free)> found(
      seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number), &std::free);
  const std::string name = found ? found.get() : std::to_string(number);
  if (name.starts_with("socket")) return forbidden("tried to open a socket");
  if (name.starts_with("clone") || name.ends_with("fork")) {
    return forbidden("tried to start a process or a thread");
  }
  return forbidden("made the system call " + name + ", which the jail does not allow");
}

Fault out_of_memory(std::uint64_t limit) {
  return {Verdict::memory, "It ran out of memory: the limit is " + size_text(limit) +
                               ".\nFree what it no longer needs, or keep smaller tables."};
}

Fault explain_giving_up(std::uint32_t why, std::string_view text, std::uint64_t memory_limit) {
  if (why == ARENA_OUT_OF_MEMORY) return out_of_memory(memory_limit);
  const auto reason = text.empty() ? "no reason given" : safe_lines(text);
  if (why == ARENA_BAD_SETTINGS) {
    return {Verdict::incompatible, "It cannot play with these settings: " + reason + "."};
  }
  return {Verdict::crash, "It failed: " + reason};
}

Fault explain(const LastWords& words, std::string_view text, std::uint64_t memory_limit) {
  switch (words.cause) {
    case Cause::refused:
      for (const auto verdict : {Verdict::unloadable, Verdict::incompatible, Verdict::memory}) {
        if (words.code == static_cast<int>(verdict)) return {verdict, safe_lines(text)};
      }
      break;
    case Cause::gave_up:
      return explain_giving_up(words.code, text, memory_limit);
    case Cause::signal:
      return explain_signal(words.code);
    case Cause::exited:
      return explain_exit(words.code);
    case Cause::exception:
      return {Verdict::crash, "It failed: uncaught exception: " + safe_lines(text)};
    case Cause::system_call:
      return explain_system_call(words.code, text);
  }
  return tampered_with_the_wire();
}

}  // namespace

Fault explain_last_words(std::string_view payload, std::uint64_t memory_limit) {
  if (payload.size() < sizeof(LastWords)) return tampered_with_the_wire();
  WireReader reader(payload);
  const auto words = reader.get<LastWords>();
  Fault fault = explain(words, reader.rest(), memory_limit);
  if (fault.verdict == Verdict::crash && words.allocation_refused != 0) {
    return out_of_memory(memory_limit);
  }
  return fault;
}

Fault explain_wait_status(int status) {
  if (WIFEXITED(status)) return explain_exit(WEXITSTATUS(status));
  const int signal = WTERMSIG(status);
  if (signal == SIGSYS) return forbidden("made a system call that the jail does not allow");
  if (crash_words(signal) != nullptr) return explain_signal(signal);
  throw MachineError("a worker was killed from outside, by signal " + std::to_string(signal) +
                     ". No bot is to blame.\nIf the machine ran out of memory, lower --jobs. "
                     "Then run the command again.");
}

Fault tampered_with_the_wire() {
  return {Verdict::forbidden,
          "It damaged the arena's own channel.\n"
          "Look for a write past the end of its state or of an array, or to a file descriptor."};
}

}  // namespace arena::sandbox
