#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <stop_token>

namespace arena {

constexpr int most_jobs = 1024;

// Runs `job` on `count` threads at once, each on one core, and waits for them all. The first
// exception asks the other jobs to stop, and is thrown again here.
void run_jobs(int count, const std::function<void(const std::stop_token&)>& job);

// Calls `visit(tools, index)` for each index below `count`. Each job makes its own tools, and takes
// the next index until none is left.
template <class MakeTools, class Visit>
void visit_in_parallel(std::size_t count, int jobs, MakeTools make_tools, Visit visit) {
  std::atomic<std::size_t> next = 0;
  run_jobs(static_cast<int>(std::min<std::size_t>(jobs, count)), [&](const std::stop_token& stop) {
    auto tools = make_tools();
    for (auto index = next++; index < count && !stop.stop_requested(); index = next++) {
      visit(tools, index);
    }
  });
}

// For a job: does `work` once each of the other jobs waits in `give_way`, or has ended. Neither may
// be called with a lock held.
void work_alone(const std::function<void()>& work);
void give_way();

// While it lives, every other thread of the process stops at its next `give_way`. Unlike
// `work_alone`, it does not wait for that.
class PauseOfOtherJobs {
 public:
  PauseOfOtherJobs();
  PauseOfOtherJobs(const PauseOfOtherJobs&) = delete;
  PauseOfOtherJobs& operator=(const PauseOfOtherJobs&) = delete;
  ~PauseOfOtherJobs();
};

}  // namespace arena
