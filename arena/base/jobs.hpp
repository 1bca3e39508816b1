#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <stop_token>

namespace arena {

constexpr int max_jobs = 1024;

// Returns the number of cores that this thread may run on.
int core_count();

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

// Called by a job. Does `work` once every other job has ended or is waiting in
// `yield_to_other_jobs`. Do not call either function while you hold a lock.
void work_alone(const std::function<void()>& work);
void yield_to_other_jobs();
// Calls `wait`, which blocks until another job is done with something. That job may work alone
// meanwhile.
void wait_apart_from_other_jobs(const std::function<void()>& wait);

// While this object exists, every other thread of the process stops at its next
// `yield_to_other_jobs`. Unlike `work_alone`, it does not wait until they have stopped.
class PauseOfOtherJobs {
 public:
  PauseOfOtherJobs();
  PauseOfOtherJobs(const PauseOfOtherJobs&) = delete;
  PauseOfOtherJobs& operator=(const PauseOfOtherJobs&) = delete;
  ~PauseOfOtherJobs();
};

}  // namespace arena
