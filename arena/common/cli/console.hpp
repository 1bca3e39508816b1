#pragma once

#include <sys/ioctl.h>

#include <chrono>
#include <string_view>

#include "engine/runner/plan.hpp"
#include "views/table.hpp"

namespace arena::cli {

// Returns an environment variable, or "" if it is not set.
std::string environment(const char* name);
bool allows_escape_codes(int stream);
// Returns 24 rows and 80 columns if the stream has no size.
winsize terminal_size(int stream);

// Results go to standard output, and all else to standard error. Colour and progress appear only on
// a terminal.
class Console {
 public:
  // Throw this to end a command with success when its reader, such as `head`, has stopped reading.
  struct ReaderGone {};

  Console();

  // Returns false if the reader has gone.
  bool write(std::string_view text);
  const views::Palette& palette() const { return output_palette_; }
  void warn(const std::vector<std::string>& warnings);
  // `label` is "error" or "warning".
  void print_diagnostic(std::string_view label, std::string_view message);
  // Hides the text of later errors. This is for --pseudonyms, because an error can name a student.
  void hide_error_details() { hides_error_details_ = true; }
  // Writes one line to standard error.
  void print_note(std::string_view line);
  runner::Progress progress();

 private:
  std::string time_left_text(const runner::Step& step) const;
  void draw_progress(const runner::Step& step);
  void erase_progress();

  views::Palette output_palette_;
  views::Palette error_palette_;
  bool shows_progress_;
  bool hides_error_details_ = false;
  int progress_width_ = 0;
  runner::Step step_began_;  // its first report
  std::chrono::steady_clock::time_point step_began_at_;
  std::chrono::steady_clock::time_point drawn_at_;
};

}  // namespace arena::cli
