#pragma once

#include <algorithm>
#include <chrono>

#include "base/quantity.hpp"

namespace arena::runner {

// Turns the guesses of referee::work_of into time, by how long the games so far have taken.
class Pace {
 public:
  using Clock = std::chrono::steady_clock;

  // Until games have been played, the guesses are taken at their word.
  explicit Pace(int jobs) : work_(unmeasured_work), seconds_(unmeasured_work / jobs) {}

  void add(double work, Clock::duration time) {
    work_ += work;
    seconds_ += std::chrono::duration<double>(time).count();
  }
  bool is_measured() const { return work_ > unmeasured_work; }
  Duration time_for(double work) const {
    constexpr double a_century = 3e9;  // more would not fit into a Duration
    return std::chrono::duration_cast<Duration>(
        std::chrono::duration<double>(std::clamp(work * seconds_ / work_, 0.0, a_century)));
  }

 private:
  static constexpr double unmeasured_work = 1e-3;

  double work_;
  double seconds_;
};

}  // namespace arena::runner
