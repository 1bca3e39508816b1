#include "base/jobs.hpp"

#include <gtest/gtest.h>
#include <sched.h>

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

namespace arena {
namespace {

TEST(Jobs, OthersWaitWhileOneWorksAlone) {
  std::atomic<int> working = 0;
  std::atomic<int> done_alone = 0;
  const auto work = [&] {
    const int with_me = ++working;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    return std::max(with_me, working--);
  };
  run_jobs(6, [&](const std::stop_token& /*stop*/) {
    for (int step = 1; step <= 50; ++step) {
      yield_to_other_jobs();
      work();
      if (step % 10 != 0) continue;
      work_alone([&] {
        yield_to_other_jobs();
        EXPECT_EQ(work(), 1);
        ++done_alone;
      });
    }
  });
  EXPECT_EQ(done_alone, 6 * 5);
}

TEST(Jobs, AFailureWhileAloneLetsTheOthersEnd) {
  std::atomic<int> started = 0;
  const auto job = [&](const std::stop_token& stop) {
    if (++started == 3) work_alone([] { throw std::range_error("as planned"); });
    while (!stop.stop_requested()) yield_to_other_jobs();
  };
  EXPECT_THROW(run_jobs(3, job), std::range_error);
}

TEST(Jobs, HaveACoreEachWhileTheyRun) {
  const int cores = core_count();
  const int policy = sched_getscheduler(0);
  std::mutex mutex;
  std::set<int> used;
  run_jobs(cores, [&](const std::stop_token& /*stop*/) {
    EXPECT_EQ(core_count(), 1);
    const std::scoped_lock lock(mutex);
    used.insert(sched_getcpu());
  });
  EXPECT_EQ(used.size(), cores);
  EXPECT_EQ(core_count(), cores);
  EXPECT_EQ(sched_getscheduler(0), policy);
}

}  // namespace
}  // namespace arena
