#include "support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <thread>

#include "base/error.hpp"

namespace arena::test {
namespace {

std::string drain(const Descriptor& file) {
  std::string text;
  std::array<char, 4096> buffer{};
  for (ssize_t got = 0; (got = read(file.get(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), got);
  }
  return text;
}

// The fields of /proc/PID/stat after the name: the state, then the parent.
std::istringstream status_of(const std::string& process) {
  std::string line;
  std::getline(std::ifstream("/proc/" + process + "/stat"), line);
  return std::istringstream(line.substr(line.rfind(')') + 1));
}

}  // namespace

Process::Process(const Command& command)
    : out_(memfd_create("out", MFD_CLOEXEC)),
      err_(memfd_create("err", MFD_CLOEXEC)),
      on_terminal_(command.on_terminal) {
  int terminal = -1;
  pid_ = on_terminal_ ? forkpty(&terminal, nullptr, nullptr, nullptr) : fork();
  if (pid_ < 0) throw_system_error("fork");
  if (pid_ > 0) {
    if (on_terminal_) out_ = Descriptor(terminal);
    return;
  }
  if (!on_terminal_) {
    const int input = memfd_create("in", MFD_CLOEXEC);
    write_all(input, command.input);
    lseek(input, 0, SEEK_SET);
    dup2(input, STDIN_FILENO);
    dup2(out_.get(), STDOUT_FILENO);
    dup2(err_.get(), STDERR_FILENO);
  }
  unsetenv("NO_COLOR");
  setenv("TERM", "xterm", 1);
  std::signal(SIGINT, SIG_DFL);  // a shell ignores it for what it starts in the background
  std::filesystem::current_path(command.folder);
  if (command.before_exec) command.before_exec();
  std::vector<char*> words;
  words.reserve(command.words.size() + 1);
  for (const auto& word : command.words) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  execvp(words[0], words.data());
  _exit(127);
}

Process::~Process() {
  if (pid_ == 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

Finished Process::wait() {
  Finished finished;
  if (on_terminal_) finished.out = unread_ + drain(out_);
  int status = 0;
  rusage usage{};
  wait4(std::exchange(pid_, 0), &status, 0, &usage);
  finished.peak_kibibytes = usage.ru_maxrss;
  finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  if (!on_terminal_) {
    for (const auto* file : {&out_, &err_}) lseek(file->get(), 0, SEEK_SET);
    finished.out = drain(out_);
    finished.err = drain(err_);
  }
  return finished;
}

void Process::type(const std::string& keys) const { write_all(out_.get(), keys); }

std::string Process::read_until(const std::string& text) {
  while (unread_.find(text) == std::string::npos) {
    std::array<char, 4096> buffer{};
    pollfd terminal{out_.get(), POLLIN, 0};
    const auto got =
        poll(&terminal, 1, 60'000) > 0 ? read(out_.get(), buffer.data(), buffer.size()) : 0;
    if (got <= 0) throw std::runtime_error("no \"" + text + "\" in:\n" + unread_);
    unread_.append(buffer.data(), got);
  }
  auto shown = unread_.substr(0, unread_.find(text) + text.size());
  unread_.erase(0, shown.size());
  return shown;
}

bool Process::shows_typing() const {
  termios settings{};
  return tcgetattr(out_.get(), &settings) == 0 && (settings.c_lflag & ECHO) != 0;
}

std::vector<pid_t> children_of(pid_t parent) {
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::string name = entry.path().filename();
    if (name.find_first_not_of("0123456789") != std::string::npos) continue;
    char state = 0;
    pid_t its_parent = 0;
    status_of(name) >> state >> its_parent;
    if (its_parent == parent) children.push_back(std::stoi(name));
  }
  return children;
}

bool is_running(pid_t process) {
  char state = 'Z';
  status_of(std::to_string(process)) >> state;
  return state != 'Z';
}

std::vector<pid_t> launcher_and_two_workers(const Process& host) {
  const auto is_jailed = [](pid_t process) {
    std::string text;
    std::getline(std::ifstream("/proc/" + std::to_string(process) + "/status"), text, '\0');
    return text.find("NoNewPrivs:\t1") != std::string::npos && is_running(process);
  };
  std::vector<pid_t> found;
  const bool both = eventually([&] {
    found = children_of(host.pid());
    if (found.size() != 1) return false;
    std::ranges::copy_if(children_of(found[0]), std::back_inserter(found), is_jailed);
    return found.size() == 3;
  });
  if (!both) throw std::runtime_error("the match has no two workers");
  return found;
}

void make_fail(int call, int error, const std::vector<scmp_arg_cmp>& conditions) {
  auto* filter = seccomp_init(SCMP_ACT_ALLOW);
  const auto count = static_cast<unsigned>(conditions.size());
  if (seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(error), call, count, conditions.data()) != 0 ||
      seccomp_load(filter) != 0) {
    _exit(126);
  }
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 6000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

}  // namespace arena::test
