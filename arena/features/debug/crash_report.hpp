#pragma once

#include <csignal>
#include <string>
#include <string_view>
#include <vector>

namespace arena::debug {

// If a bot ends the process while this object lives, a line on standard error says when. A signal
// still ends the process as usual. Signal handlers that a sanitizer installed are left in place.
class CrashReport {
 public:
  // `advice` is printed after that line if the bot crashed.
  explicit CrashReport(std::string advice);
  CrashReport(const CrashReport&) = delete;
  CrashReport& operator=(const CrashReport&) = delete;
  ~CrashReport();

  // A moment is a text such as "at move 7".
  void set_moment(std::string_view moment) { moment_ = moment; }
  const std::string& moment() const { return moment_; }

 private:
  static void on_signal(int signal);
  static void on_exit();
  void print(std::string_view event) const;

  static constinit inline CrashReport* current_ = nullptr;

  std::string advice_;
  std::string moment_;
  std::vector<int> signals_;
};

}  // namespace arena::debug
