#include "engine/jail/forbidden_calls.hpp"

#include <fmt/core.h>
#include <seccomp.h>

#include <algorithm>
#include <memory>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::jail {
namespace {

struct CallGroup {
  const char* prefixes;  // the starts of the system calls' names, separated by spaces
  const char* action;    // completes "It tried to ..."
  const char* advice;
};

constexpr const char* no_files = "A bot has no files. Put the data that it needs into its source.";
constexpr const char* no_writing =
    "A bot has no files. Print instead, and read that with `arena match --log`.";
constexpr const char* alone = "A bot is alone in its process. Do all of its work there.";
constexpr const char* no_network = "A bot has no network. Do all of its work in its own code.";

constexpr CallGroup call_groups[] = {
    {"open creat", "open the file",
     "A bot has no files. Put the data that it needs into its source, and print its log."},
    {"stat lstat newfstatat access faccessat readlink", "look for the file", no_files},
    {"unlink rmdir", "delete the file", no_writing},
    {"rename chmod fchmod chown fchown truncate link symlink", "change the file", no_writing},
    {"mkdir", "make the folder", no_writing},
    {"chdir", "enter the folder", no_files},
    {"getcwd getdents", "look at a folder", no_files},
    {"memfd_create", "make a file in memory", no_writing},
    {"execve", "run the program", alone},
    {"clone fork vfork", "start a process", alone},
    {"pipe", "make a pipe to another process", alone},
    {"kill tkill tgkill pidfd rt_sigqueueinfo rt_tgsigqueueinfo", "signal another process", alone},
    {"ptrace process_vm", "trace or read another process", alone},
    {"clock_", "reach a clock that is not its own", alone},
    {"mmap shm sem msg mq_ futex keyctl add_key", "share memory with another process", alone},
    {"socket", "open a socket", no_network},
    {"connect bind listen accept send recv", "use the network", no_network},
    {"alarm setitimer timer", "set a timer", "Stop a search by turn->work_budget instead."},
    {"setrlimit prlimit setpriority sched_set", "change its own limits",
     "The organiser sets those. Keep within them."},
    {"close dup fcntl", "close or change one of the arena's descriptors",
     "Leave descriptors alone: a bot has none of its own."},
};

std::string name_of_call(int number) {
  // libseccomp uses negative numbers for calls that exist only on other processors.
  const std::unique_ptr<char, decltype(&std::free)> found(
      number >= 0 ? seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number) : nullptr,
      &std::free);
  return found ? found.get() : std::to_string(number);
}

}  // namespace

sim::Fault forbidden(std::string_view action, std::string_view advice) {
  return {sim::Verdict::forbidden, fmt::format("It tried to {}.\n{}", action, advice)};
}

sim::Fault explain_system_call(int number, std::string_view path) {
  const auto name = name_of_call(number);
  for (const auto& [prefixes, action, advice] : call_groups) {
    const auto matches = [&](const std::string& prefix) { return name.starts_with(prefix); };
    if (std::ranges::none_of(split(prefixes, ' '), matches)) continue;
    return forbidden(path.empty() ? action : fmt::format("{} {}", action, in_quotes(path)),
                     path.ends_with("random") ? advice_on_randomness : advice);
  }
  return forbidden("make the system call " + name,
                   "A bot may compute, allocate memory, read clocks and print. Take the rest out.");
}

}  // namespace arena::jail
