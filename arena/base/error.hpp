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

// The arena, the machine or a game's rules failed. Never scored against a bot.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline std::string system_reason(int code = errno) { return std::generic_category().message(code); }

[[noreturn]] inline void throw_system_error(const char* action, int code = errno) {
  throw MachineError(std::string("cannot ") + action + ": " + system_reason(code));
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
