#pragma once

#include <filesystem>
#include <map>
#include <memory>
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
  // and standard error, or even its terminal.
  Jail for_trusted_bots(Inherits inherits = Inherits::environment) const;
  bool trusts_bots() const { return inherits_ != Inherits::nothing; }
  Inherits inherits() const { return inherits_; }

 private:
  std::filesystem::path worker_program_;
  int landlock_;
  Inherits inherits_ = Inherits::nothing;
};

// A helper process that forks the workers. It is started from scratch, so it holds none of the
// host's secrets, and it never runs a bot's code. It exits with the host, and its workers exit with
// it. Only one thread at a time may use it.
class Launcher {
 public:
  explicit Launcher(const Jail& jail) : Launcher(jail, {jail.worker_program()}) {}

  // Returns the launcher whose workers are forks of that interpreter. It is started when it is
  // first needed, and lives as long as this one. What it imports is not charged to the bots.
  Launcher& for_python(const std::filesystem::path& interpreter, bool imports_numpy);

  const Jail& jail() const { return jail_; }
  pid_t pid() const { return process_.pid(); }
  pid_t start_worker(LaunchRequest request, std::span<const int> descriptors);
  void locate(pid_t worker);
  void interrupt(pid_t worker);
  // Kills the worker if it still runs, and returns its wait status.
  int reap(pid_t worker);

 private:
  Launcher(const Jail& jail, const Invocation& invocation);

  LaunchReply send_request(LaunchRequest request, std::span<const int> descriptors);

  const Jail& jail_;
  std::filesystem::path program_;
  CleanProcess process_;
  std::map<std::pair<std::filesystem::path, bool>, std::unique_ptr<Launcher>> pythons_;
};

}  // namespace arena::jail
