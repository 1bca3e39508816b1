#include "engine/jail/compile/supervisor/attempt.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

#include "base/arguments.hpp"
#include "base/error.hpp"
#include "engine/jail/clean_process.hpp"
#include "engine/jail/compile/supervisor/confine.hpp"
#include "engine/jail/compile/supervisor/file_broker.hpp"
#include "engine/jail/handover.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;
using std::chrono::milliseconds;

// The exit status of a child process that could not start the compiler.
constexpr int not_started = 125;

sigset_t only_sigchld() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  return signals;
}

[[noreturn]] void exec_compiler(const Job& job, Guard guard, Arguments command, Duration time_left,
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
    const auto wrapper = confine_compiler(job, guard, time_left, STDERR_FILENO);
    command.insert(command.begin(), wrapper.begin(), wrapper.end());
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

std::uint64_t size_of_output() {
  std::uint64_t size = 0;
  for (const auto& file : fs::recursive_directory_iterator(output_folder)) {
    if (file.is_regular_file()) size += file.file_size();
  }
  return size;
}

class Compilation {
 public:
  Compilation(const Job& job, Guard guard) : job_(job), guard_(guard) {}
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;
  ~Compilation() { end_processes(); }

  Attempt run(const Arguments& command, Duration time_left, bool wants_tracer) {
    const auto blocked = only_sigchld();
    sigprocmask(SIG_BLOCK, &blocked, nullptr);
    child_signals_ =
        Descriptor::checked(signalfd(-1, &blocked, SFD_NONBLOCK), "await the compiler");
    const auto time_before = time_of_children();
    start(command, time_left, wants_tracer);
    const auto cut_short = collect_messages();
    end_processes();
    cpu_time_ = time_of_children() - time_before;
    outcome_.status = cut_short ? *cut_short : final_status(time_left);
    const bool was_traced = tracer_ && !tracer_->is_blind();
    return {outcome_, cpu_time_,
            was_traced ? failure_causes_ : failure_causes_in_messages(outcome_.messages)};
  }

 private:
  void end_processes() {
    if (child_ <= 0) return;
    kill(-child_, SIGKILL);
    while (handle_child_status(0)) continue;
    child_ = 0;
  }

  void start(const Arguments& command, Duration time_left, bool wants_tracer) {
    // This is a socket because an #include could open a pipe again through /proc, and then wait
    // forever.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw_system_error("make a socket");
    socket_ = Descriptor(ends[0]);
    const Descriptor far_end(ends[1]);
    child_ = fork();
    if (child_ == 0) exec_compiler(job_, guard_, command, time_left, far_end.get());
    if (child_ < 0) throw_system_error("start the compiler");
    setpgid(child_, child_);
    if (wants_tracer && Tracer::attach(child_)) tracer_.emplace(job_, guard_);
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
      std::array<pollfd, 4> ends = {{{socket_.get(), POLLIN, 0},
                                     {jail::host_socket, POLLIN, 0},
                                     {child_signals_.get(), POLLIN, 0},
                                     {broker_ ? broker_->descriptor() : -1, POLLIN, 0}}};
      // The wait is counted in ticks, so that suspending the machine costs only one tick.
      if (poll(ends.data(), ends.size(), static_cast<int>(tick.count())) == 0) waited += tick;
      if (ends[1].revents != 0) return Status::machine_error;  // the host has exited
      if (signalfd_siginfo signal_info{};
          read(child_signals_.get(), &signal_info, sizeof signal_info) > 0) {
        while (handle_child_status(WNOHANG)) continue;
      }
      if (broker_ && (ends[3].revents & POLLIN) != 0) {
        broker_->answer_one_call();
      } else if (ends[3].revents != 0) {
        broker_.reset();  // its processes have all ended
      }
      if (ends[0].revents != 0) read_messages();
      if (outcome_.messages.size() > max_messages_size) return Status::too_many_messages;
    }
    return std::nullopt;
  }

  // The child's first byte comes with the broker's descriptor, or else starts an error message.
  void receive_broker() {
    char first = 0;
    std::vector<Descriptor> descriptors;
    if (!jail::receive_with_descriptors(socket_.get(), first, descriptors)) {
      throw MachineError("cannot open files for the compiler. Raise `ulimit -n`, and try again.");
    }
    if (descriptors.empty()) return outcome_.messages.push_back(first);
    broker_.emplace(std::move(descriptors.front()), grants_of(job_));
  }

  void read_messages() {
    if (std::exchange(awaits_broker_, false)) return receive_broker();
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
  Guard guard_;
  bool awaits_broker_ = guard_ == Guard::broker;
  std::optional<FileBroker> broker_;
  Descriptor child_signals_;
  Descriptor socket_;
  pid_t child_ = 0;
  std::optional<Tracer> tracer_;
  FailureCauses failure_causes_;
  std::optional<int> wait_status_;
  Duration cpu_time_{};
  Outcome outcome_;
};

}  // namespace

Attempt attempt(const Job& job, Guard guard, const Arguments& command, Duration time_left,
                bool wants_tracer) {
  return Compilation(job, guard).run(command, time_left, wants_tracer);
}

}  // namespace arena::compile
