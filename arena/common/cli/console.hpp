#pragma once

#include <sys/ioctl.h>

#include <chrono>
#include <string_view>

#include "engine/runner/plan.hpp"
#include "views/table.hpp"

namespace arena::cli {

// Empty if it is not set.
std::string environment(const char* name);
bool takes_escape_codes(int stream);
// 24 by 80 if it has none.
winsize terminal_size(int stream);

// Results go to standard output, and all else to standard error. Colour and progress appear only on
// a terminal.
class Console {
 public:
  // A reader that has had enough, as `head` has, is no error.
  struct ReaderGone {};

  Console();

  // False if the reader has gone.
  bool write(std::string_view text);
  const views::Palette& palette() const { return output_palette_; }
  void warn(const std::vector<std::string>& warnings);
  // `label` is "error" or "warning".
  void complain(std::string_view label, std::string_view message);
  // Under pseudonyms: from now on, an error could name a student, so its words are not shown.
  void withhold_errors() { withholds_errors_ = true; }
  // One line that is no result.
  void remark(std::string_view line);
  runner::Progress progress();

 private:
  void draw_progress(std::string_view step, double done, double total);
  void erase_progress();

  views::Palette output_palette_;
  views::Palette error_palette_;
  bool shows_progress_;
  bool withholds_errors_ = false;
  int progress_width_ = 0;
  std::string_view step_drawn_;
  std::chrono::steady_clock::time_point drawn_at_;
};

}  // namespace arena::cli
