#pragma once

#include <csignal>
#include <string>
#include <string_view>
#include <vector>

namespace arena::debug {

// While one lives, a bot that ends this process leaves a line on standard error that says when. A
// signal then takes its usual course, and a sanitizer's own handlers stay.
class CrashReport {
 public:
  // `advice` follows the line after a crash.
  explicit CrashReport(std::string advice);
  CrashReport(const CrashReport&) = delete;
  CrashReport& operator=(const CrashReport&) = delete;
  ~CrashReport();

  // "at move 7"
  void set_moment(std::string_view moment);

 private:
  static void on_signal(int signal);
  static void on_exit();
  void say(std::string_view deed) const;

  static constinit inline CrashReport* living_ = nullptr;

  std::string advice_;
  std::string moment_;
  std::vector<int> signals_;
};

}  // namespace arena::debug
