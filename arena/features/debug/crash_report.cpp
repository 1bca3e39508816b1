#include "features/debug/crash_report.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

#include "base/descriptor.hpp"

namespace arena::debug {
namespace {

using Deed = std::pair<int, std::string_view>;
constexpr std::array deeds = {
    Deed{SIGSEGV, "crashed (segmentation fault)"},
    Deed{SIGBUS, "crashed (bus error)"},
    Deed{SIGFPE, "crashed (division by zero)"},
    Deed{SIGILL, "crashed (illegal instruction)"},
    Deed{SIGABRT, "crashed (aborted)"},
    Deed{SIGINT, "was interrupted"},
};

}  // namespace

CrashReport::CrashReport(std::string advice) : advice_(std::move(advice)) {
  moment_.reserve(100);  // so that it stays where it is, whenever a signal comes
  living_ = this;
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const auto& [signal, deed] : deeds) {
    struct sigaction old {};
    if (sigaction(signal, nullptr, &old) != 0 || old.sa_handler != SIG_DFL) continue;
    sigaction(signal, &action, nullptr);
    signals_.push_back(signal);
  }
  std::atexit(on_exit);
}

CrashReport::~CrashReport() {
  for (const int signal : signals_) std::signal(signal, SIG_DFL);
  living_ = nullptr;
}

void CrashReport::set_moment(std::string_view moment) { moment_ = moment; }

void CrashReport::say(std::string_view deed) const {
  const std::string_view sequel =
      errno == ENOMEM ? ", after it was refused memory past its limit.\n" : ".\n";
  for (const auto piece : std::array<std::string_view, 5>{"Now: it ", deed, " ", moment_, sequel}) {
    write_all(STDERR_FILENO, piece);
  }
}

void CrashReport::on_signal(int signal) {
  living_->say(std::ranges::find(deeds, signal, &Deed::first)->second);
  write_all(STDERR_FILENO, living_->advice_);
  // It is held back until this returns, so a core file shows the bot's own instruction.
  std::raise(signal);
}

// Otherwise exit(0) would pass for a retrace that went well.
void CrashReport::on_exit() {
  if (living_ == nullptr) return;
  living_->say("called exit()");
  _exit(EXIT_FAILURE);
}

}  // namespace arena::debug
