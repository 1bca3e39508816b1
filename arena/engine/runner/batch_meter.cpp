#include "engine/runner/batch_meter.hpp"

namespace arena::runner {

BatchMeter::BatchMeter(std::size_t games, double work, const BatchOptions& batch, Pace& pace,
                       const Progress& progress)
    : batch_(batch),
      pace_(pace),
      progress_(progress),
      games_(static_cast<double>(games)),
      work_left_(work),
      work_of_a_game_(work / std::max(games_, 1.0)),
      work_after_(work_of_a_game_ * static_cast<double>(batch.games_after)) {}

void BatchMeter::report(double played) {
  std::unique_lock lock(mutex_);
  const double under_way = std::max(played - handed_over_, 0.0);
  const double work_under_way = std::min(under_way * work_of_a_game_, work_left_);
  auto pace = pace_;
  pace.add(work_under_way, Pace::Clock::now() - counted_at_);
  const auto before = static_cast<double>(batch_.games_before);
  Step step{batch_.step, before + std::min(settled_ + under_way, games_),
            before + games_ + static_cast<double>(batch_.games_after),
            pace.time_for(work_left_ - work_under_way + work_after_)};
  lock.unlock();
  if (batch_.deadline) {
    step.time_left = *batch_.deadline - Pace::Clock::now();
    step.has_deadline = true;
  }
  progress_(step);
}

void BatchMeter::count(std::int64_t played, double work, std::int64_t settled, double work_left) {
  const std::scoped_lock lock(mutex_);
  const auto now = Pace::Clock::now();
  pace_.add(work, now - std::exchange(counted_at_, now));
  handed_over_ += static_cast<double>(played);
  settled_ += static_cast<double>(settled);
  work_left_ = work_left;
  if (played > 0) work_of_a_game_ = work / static_cast<double>(played);
}

void BatchMeter::finish() {
  pace_.add(0, Pace::Clock::now() - counted_at_);
  if (games_ > 0) report(0);
}

}  // namespace arena::runner
