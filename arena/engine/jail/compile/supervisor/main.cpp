// The supervisor program. It runs the commands of one job in a jail and removes their files
// afterwards, even if the host is killed. Only the host starts it.
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/stat.h>

#include <csignal>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "engine/jail/clean_process.hpp"
#include "engine/jail/compile/supervisor/attempt.hpp"
#include "engine/jail/compile/supervisor/choose_guard.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> files_of_output() { return {fs::directory_iterator(output_folder), {}}; }

Outcome machine_failure(const std::string& reason) {
  return {Status::machine_error,
          fmt::format("the compiler could not do its work: {}\nNo bot is to blame. "
                      "Run the command again when that is mended.",
                      reason)};
}

// Tracing slows the compiler down, so a command is traced only when it is repeated after a failure.
Outcome run_command(const Job& job, Guard guard, const Arguments& command, Duration& time_left) {
  constexpr int max_tries = 3;
  const auto earlier_output = files_of_output();
  for (int tries = 1;; ++tries) {
    auto [outcome, cpu_time, failure_causes] = attempt(job, guard, command, time_left, tries > 1);
    if (outcome.status == Status::built) time_left -= cpu_time;
    // Under a guard, a source cannot name a file that blocks the compiler, so the machine is to
    // blame.
    if (outcome.status == Status::stalled && guard != Guard::none) {
      return machine_failure(
          "it was stopped, or got no time. Wait until the machine is less busy.");
    }
    if (outcome.status != Status::failed) return outcome;
    if (tries > 1) {
      const auto& [machine_problem, job_limit] = failure_causes;
      if (!machine_problem) return {job_limit.value_or(Status::failed), outcome.messages};
      if (tries == max_tries) return machine_failure(*machine_problem);
    }
    // Files that the failed command left behind must not count towards the next try's size limit.
    for (const auto& file : files_of_output()) {
      if (!earlier_output.contains(file)) fs::remove_all(file);
    }
  }
}

Outcome run_commands(const Job& job, Guard guard) {
  for (const auto& [name, bytes] : job.files) {
    std::error_code error;
    fs::create_directories(fs::path(name).parent_path(), error);
    throw_if_machine_failed("make a folder to compile in", error.value());
    try {
      replace_file(name, bytes);
    } catch (const InputError&) {
      return {Status::failed,
              fmt::format("{}: error: no file can have this name here. Rename it.", name)};
    }
  }
  std::string messages;
  Duration time_left = job.time;
  for (const auto& command : job.commands) {
    auto outcome = run_command(job, guard, command, time_left);
    if (outcome.status != Status::built) return outcome;
    messages += outcome.messages;
  }
  // The organiser's flags may make the compiler write something other than a library.
  if (!fs::exists(library_file)) return {Status::failed, "It wrote no library."};
  return {Status::built, messages, read_file(library_file, max_output_size)};
}

Outcome run_job(const Job& job) {
  const fs::path folder = job.folder;
  for (const char* part : {"entry", "out"}) fs::create_directory(folder / part);
  fs::current_path(folder / "entry");
  Guard guard{};
  try {
    guard = choose_guard(job);
  } catch (const MachineError& error) {
    return {Status::machine_error, error.what()};
  }
  auto outcome = job.commands.empty() ? Outcome{Status::built, ""} : run_commands(job, guard);
  outcome.guard = guard;
  return outcome;
}

Outcome run_in_own_folder(const Job& job) {
  Outcome outcome;
  umask(077);
  if (mkdir(job.folder.c_str(), 0700) != 0) {
    outcome.messages =
        fmt::format("cannot make {} to compile in: {}. Set TMPDIR to a folder with room.",
                    job.folder, system_reason());
    return outcome;
  }
  try {
    outcome = run_job(job);
  } catch (const std::exception& error) {
    outcome.messages = fmt::format("cannot compile in {}: {}",
                                   fs::path(job.folder).parent_path().string(), error.what());
  }
  std::error_code ignored;
  fs::remove_all(job.folder, ignored);
  return outcome;
}

}  // namespace
}  // namespace arena::compile

// An exception that gets here ends the process, which the host reports.
// NOLINTNEXTLINE(bugprone-exception-escape)
int main() {
  using namespace arena;
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  // Adopts the children of a killed compiler, so that the supervisor can wait for them.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if (const auto job = compile::receive_job(jail::host_socket)) {
    compile::send_outcome(jail::host_socket, compile::run_in_own_folder(*job));
  }
}
