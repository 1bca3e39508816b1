// Runs the commands of one job, jailed, and clears up after them, even if the host is killed. The
// host starts it; it is not for people to run.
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
#include "engine/jail/compile/supervisor/watch.hpp"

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

sigset_t only_sigchld() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  return signals;
}

[[noreturn]] void become_compiler(const Job& job, Words command, Duration time_left, int messages) {
  try {
    if (setpgid(0, 0) != 0 || dup2(messages, STDOUT_FILENO) < 0 ||
        dup2(messages, STDERR_FILENO) < 0) {
      throw_system_error("start the compiler");
    }
    closefrom(STDERR_FILENO + 1);
    // It waits for the word to start, so that a watch misses nothing.
    if (char word = 0; !read_all(STDERR_FILENO, &word, 1)) _exit(not_started);
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
    const auto blocked = only_sigchld();
    sigprocmask(SIG_UNBLOCK, &blocked, nullptr);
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
  Attempt(const Job& job, const Words& command, Duration time_left, bool wants_watch) : job_(job) {
    const auto blocked = only_sigchld();
    sigprocmask(SIG_BLOCK, &blocked, nullptr);
    child_news_ = Descriptor::checked(signalfd(-1, &blocked, SFD_NONBLOCK), "await the compiler");
    const auto time_before = time_of_children();
    start(command, time_left, wants_watch);
    const auto cut_short = listen();
    kill(-child_, SIGKILL);
    while (take_news(0)) continue;
    cpu_time_ = time_of_children() - time_before;
    outcome_.ending = cut_short ? *cut_short : ending(time_left);
  }

  const Outcome& outcome() const { return outcome_; }
  Duration cpu_time() const { return cpu_time_; }
  Hindrances hindrances() const {
    return watch_ ? hindrances_ : hindrances_told_in(outcome_.messages);
  }

 private:
  void start(const Words& command, Duration time_left, bool wants_watch) {
    // Unlike a pipe, a socket cannot be opened again through /proc, by an #include that then waits.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw_system_error("make a socket");
    socket_ = Descriptor(ends[0]);
    const Descriptor far_end(ends[1]);
    child_ = fork();
    if (child_ == 0) become_compiler(job_, command, time_left, far_end.get());
    if (child_ < 0) throw_system_error("start the compiler");
    setpgid(child_, child_);
    if (wants_watch && Watch::attach(child_)) watch_.emplace(job_);
    write_all(socket_.get(), "!");
  }

  // Returns false if no process has stopped or ended.
  bool take_news(int options) {
    int status = 0;
    const pid_t process = waitpid(-1, &status, options | __WALL);
    if (process <= 0) return false;
    if (watch_) watch_->handle(process, status);
    if (process == child_ && !WIFSTOPPED(status)) {
      status_ = status;
      // From here on, processes may be killed by this program.
      if (watch_) hindrances_ = watch_->hindrances();
      kill(-child_, SIGKILL);
    }
    return true;
  }

  // Until the command has ended and said all, unless that gives a reason to end it.
  std::optional<Ending> listen() {
    constexpr milliseconds tick(1000);
    const auto backstop = 10 * job_.time + std::chrono::seconds(20);
    for (Duration waited{}; socket_ || !status_;) {
      if (waited >= backstop) return Ending::stalled;
      std::array<pollfd, 3> ends = {{{socket_.get(), POLLIN, 0},
                                     {jail::host_socket, POLLIN, 0},
                                     {child_news_.get(), POLLIN, 0}}};
      // In ticks, so that a machine that is suspended loses only one.
      if (poll(ends.data(), ends.size(), static_cast<int>(tick.count())) == 0) waited += tick;
      if (ends[1].revents != 0) return Ending::broken;  // the host has gone
      if (signalfd_siginfo news{}; read(child_news_.get(), &news, sizeof news) > 0) {
        while (take_news(WNOHANG)) continue;
      }
      if (ends[0].revents != 0) read_messages();
      if (outcome_.messages.size() > longest_messages) return Ending::too_talkative;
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

  Ending ending(Duration time_left) const {
    const int status = status_.value_or(-1);
    if (WIFEXITED(status) && WEXITSTATUS(status) == not_started) return Ending::broken;
    if (cpu_time_ > time_left) return Ending::out_of_time;
    if (size_of_output() >= largest_output) return Ending::too_large;
    return status == 0 ? Ending::built : Ending::failed;
  }

  const Job& job_;
  Descriptor child_news_;
  Descriptor socket_;
  pid_t child_ = 0;
  std::optional<Watch> watch_;
  Hindrances hindrances_;
  std::optional<int> status_;
  Duration cpu_time_{};
  Outcome outcome_;
};

// What a failed command leaves behind must not count against the next try.
void remove_all_output_but(const std::set<fs::path>& kept) {
  for (const auto& file : files_of_output()) {
    if (!kept.contains(file)) fs::remove_all(file);
  }
}

Outcome machine_failure(const std::string& reason) {
  return {Ending::broken, fmt::format("the compiler could not do its work: {}\nNo bot is to blame. "
                                      "Run the command again when that is mended.",
                                      reason)};
}

// A watch slows the compiler down, so only a command that has failed is run again with one.
Outcome run_command(const Job& job, const Words& command, Duration& time_left) {
  constexpr int most_tries = 3;
  const auto earlier_output = files_of_output();
  for (int tries = 1;; ++tries) {
    const Attempt attempt(job, command, time_left, tries > 1);
    auto outcome = attempt.outcome();
    if (outcome.ending == Ending::built) time_left -= attempt.cpu_time();
    // With Landlock, a source can name no file that makes its reader wait.
    if (outcome.ending == Ending::stalled && job.landlock > 0) {
      return machine_failure(
          "it was stopped, or got no time. Wait until the machine is less busy.");
    }
    if (outcome.ending != Ending::failed) return outcome;
    if (tries > 1) {
      const auto [of_machine, own_limit] = attempt.hindrances();
      if (!of_machine) return {own_limit.value_or(Ending::failed), outcome.messages};
      if (tries == most_tries) return machine_failure(*of_machine);
    }
    remove_all_output_but(earlier_output);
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
      return {Ending::failed, name + ": error: no file can have this name here. Rename it."};
    }
  }
  std::string messages;
  Duration time_left = job.time;
  for (const auto& command : job.commands) {
    auto outcome = run_command(job, command, time_left);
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
  // So that it can wait for all that a killed compiler leaves behind.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if (const auto job = compile::receive_job(jail::host_socket)) {
    compile::send_outcome(jail::host_socket, compile::run_in_own_folder(*job));
  }
}
