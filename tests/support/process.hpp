#pragma once

#include <seccomp.h>
#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "base/descriptor.hpp"

namespace arena::test {

struct Finished {
  int status = -1;  // 128 + the signal, if one ended it
  std::string out;
  std::string err;
  long peak_kibibytes = 0;  // of resident memory
};

struct Command {
  std::vector<std::string> words;
  std::filesystem::path folder = ".";
  bool on_terminal = false;             // both streams then arrive in `out`
  std::function<void()> before_exec{};  // runs in the child
  std::string input{};                  // all of it, unless on a terminal
};

// A child process, which is killed if the test ends first.
class Process {
 public:
  explicit Process(const Command& command);
  ~Process();

  pid_t pid() const { return pid_; }
  Finished wait();

  // These three are for a process on a terminal.
  void type(const std::string& keys) const;
  // What it has shown since the last call, up to and with `text`. Throws if that never comes.
  std::string read_until(const std::string& text);
  bool shows_typing() const;

 private:
  Descriptor out_;
  Descriptor err_;
  bool on_terminal_;
  std::string unread_;
  pid_t pid_;
};

inline Finished run(const Command& command) { return Process(command).wait(); }

std::vector<pid_t> children_of(pid_t parent);
bool is_running(pid_t process);
// For a match of one game, once both of its workers are jailed.
std::vector<pid_t> launcher_and_two_workers(const Process& host);
// From now on that system call fails, in this process and its children. Error 0 only skips it.
void make_fail(int call, int error, const std::vector<scmp_arg_cmp>& conditions = {});
// Polls for up to a minute.
bool eventually(const std::function<bool()>& condition);

}  // namespace arena::test
