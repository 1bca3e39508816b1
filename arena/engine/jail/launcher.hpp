#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "engine/jail/clean_process.hpp"
#include "engine/jail/launch_order.hpp"

namespace arena::jail {

// What it takes to start jailed workers on this machine.
class Jail {
 public:
  // Throws MachineError if a layer is missing that the user has not agreed to do without.
  Jail(std::filesystem::path worker_program, bool allow_no_landlock);

  const std::filesystem::path& worker_program() const { return worker_program_; }
  std::filesystem::path line_finder() const {
    return worker_program_.parent_path() / "source-lines.so";
  }
  // The kernel's Landlock ABI, or 0.
  int landlock() const { return landlock_; }
  // "seccomp, rlimits, landlock 2"
  std::string layers() const;

  // The bots in its workers are not confined. They get the host's environment and standard error.
  Jail for_trusted_bots() const;
  bool trusts_bots() const { return trusts_bots_; }

 private:
  std::filesystem::path worker_program_;
  int landlock_;
  bool trusts_bots_ = false;
};

// A freshly started process that holds no secret, runs no bot's code, and forks workers. It ends
// with the host, and its workers with it. For one thread at a time.
class Launcher {
 public:
  explicit Launcher(const Jail& jail);

  const Jail& jail() const { return jail_; }
  pid_t pid() const { return process_.pid(); }
  pid_t start_worker(LaunchOrder order, std::span<const int> descriptors);
  void interrupt(pid_t worker);
  // Kills the worker unless it has already died, and gives its wait status.
  int reap(pid_t worker);

 private:
  LaunchReport request(LaunchOrder order, std::span<const int> descriptors);

  const Jail& jail_;
  CleanProcess process_;
};

}  // namespace arena::jail
