#include "base/jobs.hpp"

#include <sched.h>

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/signal_stack.hpp"

namespace arena {
namespace {

// The jobs of one call of run_jobs. Any number of them may work together, or one may work alone.
class JobGroup {
 public:
  // The system knows about other programs, and wakes a thread on an idle core if there is one. So
  // we sleep, and take the core that we wake up on, unless another core has fewer of our jobs.
  int choose_core(const cpu_set_t& allowed) {
    std::this_thread::sleep_for(std::chrono::microseconds(50));
    const std::scoped_lock lock(mutex_);
    int best = std::max(sched_getcpu(), 0);
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed) && jobs_by_core_[core] < jobs_by_core_[best]) best = core;
    }
    ++jobs_by_core_[best];
    return best;
  }

  void join() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return wanting_alone_ == 0; });
    ++together_;
  }

  void leave() {
    const std::scoped_lock lock(mutex_);
    --together_;
    changed_.notify_all();
  }

  void start_working_alone() {
    std::unique_lock lock(mutex_);
    --together_;
    ++wanting_alone_;
    changed_.notify_all();
    changed_.wait(lock, [&] { return together_ == 0 && !one_works_alone_; });
    one_works_alone_ = true;
  }

  void stop_working_alone() {
    const std::scoped_lock lock(mutex_);
    one_works_alone_ = false;
    --wanting_alone_;
    changed_.notify_all();
  }

  bool someone_wants_to_work_alone() const {
    return wanting_alone_.load(std::memory_order_relaxed) > 0;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int together_ = 0;
  std::atomic<int> wanting_alone_ = 0;  // jobs that are working alone, or waiting to
  bool one_works_alone_ = false;
  std::map<int, int> jobs_by_core_;
};

bool set_policy(int policy) {
  const sched_param no_priority{};
  return sched_setscheduler(0, policy, &no_priority) == 0;
}

// Keeps this thread and the processes that it starts on one core, where each runs until it must
// wait. Waking a process on another core costs several times as much, and so does giving up the
// core after each message. If the system refuses, the job is only slower.
class CorePin {
 public:
  explicit CorePin(JobGroup& group) {
    if (sched_getaffinity(0, sizeof allowed_, &allowed_) == 0) {
      cpu_set_t own{};
      const int core = group.choose_core(allowed_);
      CPU_SET(core, &own);
      has_core_ = sched_setaffinity(0, sizeof own, &own) == 0;
    }
    has_policy_ = sched_getscheduler(0) == SCHED_OTHER && set_policy(SCHED_BATCH);
  }
  CorePin(const CorePin&) = delete;
  CorePin& operator=(const CorePin&) = delete;
  ~CorePin() {
    if (has_policy_) set_policy(SCHED_OTHER);
    if (has_core_) sched_setaffinity(0, sizeof allowed_, &allowed_);
  }

 private:
  cpu_set_t allowed_{};
  bool has_core_ = false;
  bool has_policy_ = false;
};

// This is null outside of run_jobs, and while the job works alone.
thread_local JobGroup* own_group = nullptr;

// The thread that holds a PauseOfOtherJobs, if any. Other threads wait for it to change.
std::atomic<std::thread::id> pausing_thread;

}  // namespace

int core_count() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void run_jobs(int count, const std::function<void(const std::stop_token&)>& job) {
  std::stop_source stop;
  std::exception_ptr failure;
  JobGroup group;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      if (stop.request_stop()) failure = std::current_exception();
    }
  };
  const auto run_one = [&] {
    group.join();
    JobGroup* const outer = std::exchange(own_group, &group);
    guarded([&] {
      const CorePin pin(group);
      const SignalStack stack;
      job(stop.get_token());
    });
    own_group = outer;
    group.leave();
  };
  std::vector<std::jthread> threads;
  guarded([&] {
    try {
      for (int index = 1; index < count; ++index) threads.emplace_back(run_one);
    } catch (const std::system_error& error) {
      throw_system_error("start a thread", error.code().value());
    }
  });
  if (count > 0) run_one();
  threads.clear();
  if (failure) std::rethrow_exception(failure);
}

void work_alone(const std::function<void()>& work) {
  const auto rejoin = [](JobGroup* group) {
    group->stop_working_alone();
    group->join();
    own_group = group;
  };
  const std::unique_ptr<JobGroup, decltype(rejoin)> group(std::exchange(own_group, nullptr),
                                                          rejoin);
  if (group) group->start_working_alone();
  work();
}

void wait_apart_from_other_jobs(const std::function<void()>& wait) {
  const auto rejoin = [](JobGroup* group) { group->join(); };
  const std::unique_ptr<JobGroup, decltype(rejoin)> group(own_group, rejoin);
  if (group) group->leave();
  wait();
}

PauseOfOtherJobs::PauseOfOtherJobs() {
  for (std::thread::id other;
       !pausing_thread.compare_exchange_strong(other, std::this_thread::get_id());) {
    pausing_thread.wait(std::exchange(other, {}));
  }
}

PauseOfOtherJobs::~PauseOfOtherJobs() {
  pausing_thread = std::thread::id();
  pausing_thread.notify_all();
}

void yield_to_other_jobs() {
  if (const auto pausing = pausing_thread.load(std::memory_order_relaxed);
      pausing != std::thread::id() && pausing != std::this_thread::get_id()) {
    pausing_thread.wait(pausing);
  }
  if (own_group == nullptr || !own_group->someone_wants_to_work_alone()) return;
  own_group->leave();
  own_group->join();
}

}  // namespace arena
