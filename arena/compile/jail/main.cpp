// Runs the commands of one job, jailed, and clears up after them, even if the host is killed. The
// host starts it; it is not for people to run.
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "base/error.hpp"
#include "base/file.hpp"
#include "compile/jail/confine.hpp"
#include "sandbox/clean_process.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;
using std::chrono::milliseconds;

// The status of a child that could not become the compiler.
constexpr int not_started = 125;

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (auto& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

[[noreturn]] void become_compiler(const Job& job, Words command, Duration time_left, int messages) {
  try {
    if (setpgid(0, 0) != 0 || dup2(messages, STDOUT_FILENO) < 0 ||
        dup2(messages, STDERR_FILENO) < 0) {
      throw_system_error("start the compiler");
    }
    closefrom(STDERR_FILENO + 1);
    std::signal(SIGPIPE, SIG_DFL);
    confine_compiler(job, time_left);
    // With a fixed __DATE__ and __TIME__, the same sources give the same library.
    Words environment = {"PATH=" + job.search_path, "TMPDIR=" + job.folder + "/out", "LC_ALL=C",
                         "SOURCE_DATE_EPOCH=0"};
    execve(command[0].c_str(), pointers_to(command).data(), pointers_to(environment).data());
    throw_system_error(("start " + command[0] + " in the compiler's jail").c_str());
  } catch (const MachineError& error) {
    write_all(STDERR_FILENO, error.what());
  }
  _exit(not_started);
}

Duration time_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         std::chrono::microseconds(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

std::uint64_t size_of_output() {
  std::uint64_t size = 0;
  for (const auto& file : fs::recursive_directory_iterator(output_folder)) {
    if (file.is_regular_file()) size += file.file_size();
  }
  return size;
}

// Until all of the command's processes have ended, unless that gives a reason to end them.
std::optional<Ending> listen(int socket, Duration backstop, std::string& messages) {
  constexpr milliseconds tick(1000);
  for (Duration waited{}; waited < backstop;) {
    std::array<pollfd, 2> ends = {{{socket, POLLIN, 0}, {sandbox::host_socket, POLLIN, 0}}};
    // In ticks, so that a machine that is suspended loses only one.
    if (poll(ends.data(), ends.size(), static_cast<int>(tick.count())) == 0) waited += tick;
    if (ends[1].revents != 0) return Ending::broken;  // the host has gone
    if (ends[0].revents == 0) continue;
    std::array<char, 65536> piece{};
    const auto size = read(socket, piece.data(), piece.size());
    if (size <= 0) return std::nullopt;
    messages.append(piece.data(), size);
    if (messages.size() > longest_messages) return Ending::too_talkative;
  }
  return Ending::stalled;
}

Outcome run_command(const Job& job, const Words& command) {
  // Unlike a pipe, a socket cannot be opened again through /proc, by an #include that then waits.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw_system_error("make a socket");
  const Descriptor near_end(ends[0]);
  const auto time_left = job.time - time_of_children();
  const pid_t child = fork();
  if (child == 0) become_compiler(job, command, time_left, ends[1]);
  if (child < 0) throw_system_error("start the compiler");
  close(ends[1]);
  setpgid(child, child);

  Outcome outcome;
  const auto cut_short =
      listen(near_end.get(), 10 * job.time + std::chrono::seconds(20), outcome.messages);
  if (cut_short) kill(-child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);
  kill(-child, SIGKILL);
  while (wait(nullptr) > 0) continue;

  const auto ending = [&] {
    if (cut_short) return *cut_short;
    if (WIFEXITED(status) && WEXITSTATUS(status) == not_started) return Ending::broken;
    if (time_of_children() > job.time) return Ending::out_of_time;
    if (size_of_output() >= largest_output ||
        (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ)) {
      return Ending::too_large;
    }
    return status == 0 ? Ending::built : Ending::failed;
  };
  outcome.ending = ending();
  return outcome;
}

Outcome run_job(const Job& job) {
  const fs::path folder = job.folder;
  for (const char* part : {"entry", "out"}) fs::create_directory(folder / part);
  fs::current_path(folder / "entry");
  for (const auto& [name, bytes] : job.files) {
    std::error_code told_below;
    fs::create_directories(fs::path(name).parent_path(), told_below);
    try {
      replace_file(name, bytes);
    } catch (const InputError&) {
      return {Ending::failed, name + ": error: no file can have this name here. Rename it."};
    }
  }
  std::string messages;
  for (const auto& command : job.commands) {
    auto outcome = run_command(job, command);
    if (outcome.ending != Ending::built) return outcome;
    messages += outcome.messages;
  }
  // The organiser's flags may ask for something else than a library.
  if (!fs::exists(library_file)) return {Ending::failed, "It wrote no library."};
  return {Ending::built, messages, read_file(library_file, largest_output)};
}

Outcome run_in_own_folder(const Job& job) {
  Outcome outcome;
  umask(077);
  if (mkdir(job.folder.c_str(), 0700) != 0) {
    outcome.messages = "cannot make " + job.folder + " to compile in: " + system_reason() +
                       ". Set TMPDIR to a folder with room.";
    return outcome;
  }
  try {
    outcome = run_job(job);
  } catch (const std::exception& error) {
    outcome.messages = error.what();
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
  std::signal(SIGPIPE, SIG_IGN);
  // So that it can wait for all that a killed compiler leaves behind.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if (const auto job = compile::receive_job(sandbox::host_socket)) {
    compile::send_outcome(sandbox::host_socket, compile::run_in_own_folder(*job));
  }
}
