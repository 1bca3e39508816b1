#include "common/cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/room_shares.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::cli {
namespace {

bool is_terminal(int stream) { return isatty(stream) == 1 && environment("TERM") != "dumb"; }

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool allows_escape_codes(int stream) {
  return is_terminal(stream) && environment("NO_COLOR").empty();
}

winsize terminal_size(int stream) {
  winsize size{};
  return ioctl(stream, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size : winsize{24, 80, 0, 0};
}

Console::Console()
    : output_palette_(allows_escape_codes(STDOUT_FILENO)),
      error_palette_(allows_escape_codes(STDERR_FILENO)),
      shows_progress_(is_terminal(STDERR_FILENO)) {}

bool Console::write(std::string_view text) {
  erase_progress();
  if (write_all(STDOUT_FILENO, text)) return true;
  if (errno != EPIPE) throw_system_error("write the output");
  return false;
}

void Console::warn(const std::vector<std::string>& warnings) {
  for (const auto& warning : warnings) print_diagnostic("warning", warning);
}

void Console::print_diagnostic(std::string_view label, std::string_view message) {
  if (hides_error_details_ && label == "error")
    message =
        "the command failed, and the reason could name students. Run it without --pseudonyms to "
        "read it.";
  erase_progress();
  write_all(STDERR_FILENO,
            fmt::format("arena: {}: {}\n", error_palette_.paint(label, views::TextStyle::bad),
                        printable_lines(message, "\n  ")));
}

void Console::print_note(std::string_view line) {
  erase_progress();
  write_all(STDERR_FILENO, printable(line) + "\n");
}

runner::Progress Console::progress() {
  return [this](const runner::Step& step) {
    if (const auto note = take_note_on_fewer_jobs()) print_note(*note);
    if (shows_progress_) draw_progress(step);
  };
}

std::string Console::time_left_text(const runner::Step& step) const {
  if (step.has_deadline && step.time_left)
    return fmt::format(", at most {} left", rough_text(*step.time_left));
  const auto elapsed = drawn_at_ - step_began_at_;
  const double done = step.done - step_began_.done;
  // The first seconds say too little about the pace.
  if (elapsed < std::chrono::seconds(2) || step.done >= step.total) return "";
  if (step.time_left) return fmt::format(", {} left", rough_text(*step.time_left));
  if (done <= 0) return "";
  const auto left = elapsed * std::min((step.total - step.done) / done, 1e4);
  return fmt::format(", {} left", rough_text(std::chrono::duration_cast<Duration>(left)));
}

// This uses only carriage returns and spaces, so that there are no escape codes with NO_COLOR.
void Console::draw_progress(const runner::Step& step) {
  const auto& [name, done, total, time_left, has_deadline] = step;
  const auto now = std::chrono::steady_clock::now();
  if (name != step_began_.name || done < step_began_.done) {
    step_began_ = step;
    step_began_at_ = now;
  } else if (done < total && now - drawn_at_ < std::chrono::milliseconds(50)) {
    return;
  }
  drawn_at_ = now;
  // The bar gives way to the numbers and the time left.
  const int cells = total < 1000 ? 30 : 20;
  const double part = std::clamp(done / total, 0.0, 1.0);
  const auto line =
      fmt::format("{:<8} [{:<{}}] {:3}%  {} of {}{}", name,
                  std::string(static_cast<int>(part * cells), '#'), cells,
                  static_cast<int>(part * 100), grouped(static_cast<std::int64_t>(done)),
                  grouped(static_cast<std::int64_t>(total)), time_left_text(step))
          .substr(0, terminal_size(STDERR_FILENO).ws_col - 1);
  progress_width_ = std::max(progress_width_, static_cast<int>(line.size()));
  write_all(STDERR_FILENO, fmt::format("\r{:<{}}", line, progress_width_));
}

void Console::erase_progress() {
  if (progress_width_ == 0) return;
  write_all(STDERR_FILENO, fmt::format("\r{:{}}\r", "", std::exchange(progress_width_, 0)));
}

}  // namespace arena::cli
