#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace arena {

// The user asked for something that cannot be done. The message names the cause and the next step.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  // `origin` is where the input came from: "arena.toml:7" or "--games".
  InputError(const std::string& origin, const std::string& message)
      : std::runtime_error(origin.empty() ? message : origin + ": " + message) {}
};

// The arena, the machine or a game's rules failed. This never counts against a bot.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline std::string system_reason(int code = errno) { return std::generic_category().message(code); }

// Returns advice for an error that the machine caused, such as a full disk. Otherwise returns null.
inline const char* advice_for_error(int code) {
  switch (code) {
    case EMFILE:
    case ENFILE:
    case ETOOMANYREFS:
      return "Raise `ulimit -n`";
    case EAGAIN:
      return "Close other programs, or raise `ulimit -u` or the container's pids.max";
    case ENOMEM:
      return "Free some memory, or raise `ulimit -v` or the container's memory limit";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return "Make room, or raise `ulimit -f`";
    case EIO:
      return "Check the disk";
    default:
      return nullptr;
  }
}

[[noreturn]] inline void throw_system_error(const char* action, int code = errno) {
  const char* advice = advice_for_error(code);
  throw MachineError(std::string("cannot ") + action + ": " + system_reason(code) +
                     (advice != nullptr ? std::string(". ") + advice + "." : ""));
}

// Call this before blaming the user or a bot for a failed system call.
inline void throw_if_machine_failed(const char* action, int code = errno) {
  if (advice_for_error(code) != nullptr) throw_system_error(action, code);
}

// Runs `read`, and puts `origin` in front of any InputError from it.
template <class Read>
auto at_origin(const std::string& origin, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(origin, error.what());
  }
}

}  // namespace arena
