// The supervisor program. It runs the commands of one job in a jail and removes their files
// afterwards, even if the host is killed. Only the host starts it.
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "engine/jail/clean_process.hpp"
#include "engine/jail/compile/supervisor/confine.hpp"
#include "engine/jail/compile/supervisor/tracer.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;
using std::chrono::milliseconds;

// The exit status of a child process that could not start the compiler.
constexpr int not_started = 125;

std::vector<char*> pointers_to(Arguments& words) {
  std::vector<char*> pointers;
  for (auto& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

sigset_t only_sigchld() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  return signals;
}

[[noreturn]] void exec_compiler(const Job& job, Arguments command, Duration time_left,
                                int messages) {
  try {
    if (setpgid(0, 0) != 0 || dup2(messages, STDOUT_FILENO) < 0 ||
        dup2(messages, STDERR_FILENO) < 0) {
      throw_system_error("start the compiler");
    }
    closefrom(STDERR_FILENO + 1);
    // Waits for a byte from the supervisor, so that the tracer can attach before the compiler
    // starts.
    if (char word = 0; !read_all(STDERR_FILENO, &word, 1)) _exit(not_started);
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
    const auto blocked = only_sigchld();
    sigprocmask(SIG_UNBLOCK, &blocked, nullptr);
    confine_compiler(job, time_left);
    // With a fixed __DATE__ and __TIME__, the same sources give the same library.
    Arguments environment = {"PATH=" + job.search_path, fmt::format("TMPDIR={}/out", job.folder),
                             "LC_ALL=C", "SOURCE_DATE_EPOCH=0"};
    execve(command[0].c_str(), pointers_to(command).data(), pointers_to(environment).data());
    const int error = errno;
    throw_system_error(fmt::format("start {} in the compiler's jail", command[0]).c_str(), error);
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

std::set<fs::path> files_of_output() { return {fs::directory_iterator(output_folder), {}}; }

std::uint64_t size_of_output() {
  std::uint64_t size = 0;
  for (const auto& file : fs::recursive_directory_iterator(output_folder)) {
    if (file.is_regular_file()) size += file.file_size();
  }
  return size;
}

// One run of a command.
class Attempt {
 public:
  Attempt(const Job& job, const Arguments& command, Duration time_left, bool wants_tracer)
      : job_(job) {
    const auto blocked = only_sigchld();
    sigprocmask(SIG_BLOCK, &blocked, nullptr);
    child_signals_ =
        Descriptor::checked(signalfd(-1, &blocked, SFD_NONBLOCK), "await the compiler");
    const auto time_before = time_of_children();
    start(command, time_left, wants_tracer);
    const auto cut_short = collect_messages();
    kill(-child_, SIGKILL);
    while (handle_child_status(0)) continue;
    cpu_time_ = time_of_children() - time_before;
    outcome_.status = cut_short ? *cut_short : final_status(time_left);
  }

  const Outcome& outcome() const { return outcome_; }
  Duration cpu_time() const { return cpu_time_; }
  FailureCauses failure_causes() const {
    return tracer_ ? failure_causes_ : failure_causes_in_messages(outcome_.messages);
  }

 private:
  void start(const Arguments& command, Duration time_left, bool wants_tracer) {
    // This is a socket because an #include could open a pipe again through /proc, and then wait
    // forever.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw_system_error("make a socket");
    socket_ = Descriptor(ends[0]);
    const Descriptor far_end(ends[1]);
    child_ = fork();
    if (child_ == 0) exec_compiler(job_, command, time_left, far_end.get());
    if (child_ < 0) throw_system_error("start the compiler");
    setpgid(child_, child_);
    if (wants_tracer && Tracer::attach(child_)) tracer_.emplace(job_);
    write_all(socket_.get(), "!");
  }

  // Returns false if no process has stopped or ended.
  bool handle_child_status(int options) {
    int status = 0;
    const pid_t process = waitpid(-1, &status, options | __WALL);
    if (process <= 0) return false;
    if (tracer_) tracer_->handle(process, status);
    if (process == child_ && !WIFSTOPPED(status)) {
      wait_status_ = status;
      // Take the tracer's findings now, because from here on the supervisor itself kills processes.
      if (tracer_) failure_causes_ = tracer_->failure_causes();
      kill(-child_, SIGKILL);
    }
    return true;
  }

  // Collects the command's messages until it has exited. Returns a status if it must be stopped
  // early.
  std::optional<Status> collect_messages() {
    constexpr milliseconds tick(1000);
    const auto wall_limit = 10 * job_.time + std::chrono::seconds(20);
    for (Duration waited{}; socket_ || !wait_status_;) {
      if (waited >= wall_limit) return Status::stalled;
      std::array<pollfd, 3> ends = {{{socket_.get(), POLLIN, 0},
                                     {jail::host_socket, POLLIN, 0},
                                     {child_signals_.get(), POLLIN, 0}}};
      // The wait is counted in ticks, so that suspending the machine costs only one tick.
      if (poll(ends.data(), ends.size(), static_cast<int>(tick.count())) == 0) waited += tick;
      if (ends[1].revents != 0) return Status::machine_error;  // the host has exited
      if (signalfd_siginfo signal_info{};
          read(child_signals_.get(), &signal_info, sizeof signal_info) > 0) {
        while (handle_child_status(WNOHANG)) continue;
      }
      if (ends[0].revents != 0) read_messages();
      if (outcome_.messages.size() > max_messages_size) return Status::too_many_messages;
    }
    return std::nullopt;
  }

  void read_messages() {
    std::array<char, 65536> piece{};
    if (const auto size = read(socket_.get(), piece.data(), piece.size()); size > 0) {
      outcome_.messages.append(piece.data(), size);
    } else {
      socket_ = Descriptor();
    }
  }

  Status final_status(Duration time_left) const {
    const int status = wait_status_.value_or(-1);
    if (WIFEXITED(status) && WEXITSTATUS(status) == not_started) return Status::machine_error;
    if (cpu_time_ > time_left) return Status::out_of_time;
    if (size_of_output() >= max_output_size) return Status::too_large;
    return status == 0 ? Status::built : Status::failed;
  }

  const Job& job_;
  Descriptor child_signals_;
  Descriptor socket_;
  pid_t child_ = 0;
  std::optional<Tracer> tracer_;
  FailureCauses failure_causes_;
  std::optional<int> wait_status_;
  Duration cpu_time_{};
  Outcome outcome_;
};

Outcome machine_failure(const std::string& reason) {
  return {Status::machine_error,
          fmt::format("the compiler could not do its work: {}\nNo bot is to blame. "
                      "Run the command again when that is mended.",
                      reason)};
}

// Tracing slows the compiler down, so a command is traced only when it is repeated after a failure.
Outcome run_command(const Job& job, const Arguments& command, Duration& time_left) {
  constexpr int max_tries = 3;
  const auto earlier_output = files_of_output();
  for (int tries = 1;; ++tries) {
    const Attempt attempt(job, command, time_left, tries > 1);
    auto outcome = attempt.outcome();
    if (outcome.status == Status::built) time_left -= attempt.cpu_time();
    // With Landlock, a source cannot name a file that blocks the compiler, so the machine is to
    // blame.
    if (outcome.status == Status::stalled && job.landlock > 0) {
      return machine_failure(
          "it was stopped, or got no time. Wait until the machine is less busy.");
    }
    if (outcome.status != Status::failed) return outcome;
    if (tries > 1) {
      const auto [machine_problem, job_limit] = attempt.failure_causes();
      if (!machine_problem) return {job_limit.value_or(Status::failed), outcome.messages};
      if (tries == max_tries) return machine_failure(*machine_problem);
    }
    // Files that the failed command left behind must not count towards the next try's size limit.
    for (const auto& file : files_of_output()) {
      if (!earlier_output.contains(file)) fs::remove_all(file);
    }
  }
}

Outcome run_job(const Job& job) {
  const fs::path folder = job.folder;
  for (const char* part : {"entry", "out"}) fs::create_directory(folder / part);
  fs::current_path(folder / "entry");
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
    auto outcome = run_command(job, command, time_left);
    if (outcome.status != Status::built) return outcome;
    messages += outcome.messages;
  }
  // The organiser's flags may make the compiler write something other than a library.
  if (!fs::exists(library_file)) return {Status::failed, "It wrote no library."};
  return {Status::built, messages, read_file(library_file, max_output_size)};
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
