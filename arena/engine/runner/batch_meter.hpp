#pragma once

#include <mutex>

#include "engine/runner/play_loop.hpp"

namespace arena::runner {

// Reports the progress and the time left of one batch of a PlayLoop, and teaches it its pace. Any
// thread may call it.
class BatchMeter {
 public:
  BatchMeter(std::size_t games, double work, const BatchOptions& batch, Pace& pace,
             const Progress& progress);

  // `played` is the referee's own count, with the games that are still being played.
  void report(double played);
  // The referee has handed over `played` games, which give the results of `settled` games.
  void count(std::int64_t played, double work, std::int64_t settled, double work_left);
  // Call this before the referee starts counting from 0 again.
  void begin_again() { handed_over_ = 0; }
  void finish();

 private:
  const BatchOptions& batch_;
  Pace& pace_;
  const Progress& progress_;
  double games_;
  std::mutex mutex_;
  Pace::Clock::time_point counted_at_ = Pace::Clock::now();
  double handed_over_ = 0;
  double settled_ = 0;
  double work_left_;
  double work_of_a_game_;  // among the latest
  double work_after_;      // of the games after this batch
};

}  // namespace arena::runner
