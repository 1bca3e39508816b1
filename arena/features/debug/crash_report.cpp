#include "features/debug/crash_report.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

#include "base/descriptor.hpp"

namespace arena::debug {
namespace {

using SignalText = std::pair<int, std::string_view>;
constexpr std::array signal_texts = {
    SignalText{SIGSEGV, "crashed (segmentation fault)"},
    SignalText{SIGBUS, "crashed (bus error)"},
    SignalText{SIGFPE, "crashed (division by zero)"},
    SignalText{SIGILL, "crashed (illegal instruction)"},
    SignalText{SIGTRAP, "crashed (division by zero, or a trap)"},  // as ARM64 reports both
    SignalText{SIGABRT, "crashed (aborted)"},
    SignalText{SIGINT, "was interrupted"},
};

}  // namespace

CrashReport::CrashReport(std::string advice) : advice_(std::move(advice)) {
  moment_.reserve(100);  // so that a signal never finds it in the middle of a reallocation
  current_ = this;
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const auto& [signal, event] : signal_texts) {
    struct sigaction old {};
    if (sigaction(signal, nullptr, &old) != 0 || old.sa_handler != SIG_DFL) continue;
    sigaction(signal, &action, nullptr);
    signals_.push_back(signal);
  }
  std::atexit(on_exit);
}

CrashReport::~CrashReport() {
  for (const int signal : signals_) std::signal(signal, SIG_DFL);
  current_ = nullptr;
}

void CrashReport::print(std::string_view event) const {
  const std::string_view ending =
      errno == ENOMEM ? ", after it was refused memory past its limit.\n" : ".\n";
  for (const auto piece :
       std::array<std::string_view, 5>{"Now: it ", event, " ", moment_, ending}) {
    write_all(STDERR_FILENO, piece);
  }
}

void CrashReport::on_signal(int signal) {
  current_->print(std::ranges::find(signal_texts, signal, &SignalText::first)->second);
  write_all(STDERR_FILENO, current_->advice_);
  // The signal is blocked until this handler returns, so a core file shows where the bot was.
  std::raise(signal);
}

// Without this, a bot that calls exit(0) would look like a retrace that went well.
void CrashReport::on_exit() {
  if (current_ == nullptr) return;
  current_->print("called exit()");
  _exit(EXIT_FAILURE);
}

}  // namespace arena::debug
