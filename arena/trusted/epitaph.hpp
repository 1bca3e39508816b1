#pragma once

#include <csignal>
#include <string>
#include <string_view>
#include <vector>

namespace arena::trusted {

// While one lives, a bot that ends this process leaves a line on standard error that says when. A
// signal then takes its usual course, and a sanitizer's own handlers stay.
class Epitaph {
 public:
  // `advice` follows the line after a crash.
  explicit Epitaph(std::string advice);
  Epitaph(const Epitaph&) = delete;
  Epitaph& operator=(const Epitaph&) = delete;
  ~Epitaph();

  // "at move 7"
  void set_moment(std::string_view moment);

 private:
  static void on_signal(int signal);
  static void on_exit();
  void say(std::string_view deed) const;

  static constinit inline Epitaph* living_ = nullptr;

  std::string advice_;
  std::string moment_;
  std::vector<int> signals_;
};

}  // namespace arena::trusted
