#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "engine/jail/clean_process.hpp"
#include "engine/jail/launch_request.hpp"

namespace arena::jail {

// The settings for starting jailed workers on this machine.
class Jail {
 public:
  explicit Jail(std::filesystem::path worker_program);

  const std::filesystem::path& worker_program() const { return worker_program_; }
  std::filesystem::path line_finder() const {
    return worker_program_.parent_path() / "source-lines.so";
  }
  // The kernel's Landlock ABI version, or 0.
  int landlock() const { return landlock_; }
  // For example "seccomp, rlimits, landlock 2".
  std::string layers() const;

  // Returns a copy whose workers do not confine their bots. Those bots get the host's environment
  // and standard error.
  Jail for_trusted_bots() const;
  bool trusts_bots() const { return trusts_bots_; }

 private:
  std::filesystem::path worker_program_;
  int landlock_;
  bool trusts_bots_ = false;
};

// A helper process that forks the workers. It is started from scratch, so it holds none of the
// host's secrets, and it never runs a bot's code. It exits with the host, and its workers exit with
// it. Only one thread at a time may use it.
class Launcher {
 public:
  explicit Launcher(const Jail& jail);

  const Jail& jail() const { return jail_; }
  pid_t pid() const { return process_.pid(); }
  pid_t start_worker(LaunchRequest request, std::span<const int> descriptors);
  void locate(pid_t worker);
  void interrupt(pid_t worker);
  // Kills the worker if it still runs, and returns its wait status.
  int reap(pid_t worker);

 private:
  LaunchReply send_request(LaunchRequest request, std::span<const int> descriptors);

  const Jail& jail_;
  CleanProcess process_;
};

}  // namespace arena::jail
