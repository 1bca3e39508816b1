#include "base/jobs.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/signal_stack.hpp"

namespace arena {
namespace {

// The jobs of one run_jobs: any number may work together, or one alone.
class Crew {
 public:
  void join() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return loners_ == 0; });
    ++together_;
  }

  void leave() {
    const std::scoped_lock lock(mutex_);
    --together_;
    changed_.notify_all();
  }

  void step_aside_to_work_alone() {
    std::unique_lock lock(mutex_);
    --together_;
    ++loners_;
    changed_.notify_all();
    changed_.wait(lock, [&] { return together_ == 0 && !taken_; });
    taken_ = true;
  }

  void stop_working_alone() {
    const std::scoped_lock lock(mutex_);
    taken_ = false;
    --loners_;
    changed_.notify_all();
  }

  bool has_loners() const { return loners_.load(std::memory_order_relaxed) > 0; }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int together_ = 0;
  std::atomic<int> loners_ = 0;  // working alone, or waiting to
  bool taken_ = false;
};

// Keeps a job, and the processes that it starts, on one core. Waking a process on another core
// costs several times as much, and gains nothing when each core has a job.
class OwnCore {
 public:
  OwnCore(int job, int jobs) {
    if (sched_getaffinity(0, sizeof allowed_, &allowed_) != 0) return;
    const int cores = CPU_COUNT(&allowed_);
    if (jobs % cores != 0) return;
    cpu_set_t own{};
    for (int core = 0, rank = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed_) && rank++ == job % cores) CPU_SET(core, &own);
    }
    is_kept_ = sched_setaffinity(0, sizeof own, &own) == 0;
  }
  OwnCore(const OwnCore&) = delete;
  OwnCore& operator=(const OwnCore&) = delete;
  ~OwnCore() {
    if (is_kept_) sched_setaffinity(0, sizeof allowed_, &allowed_);
  }

 private:
  cpu_set_t allowed_{};
  bool is_kept_ = false;
};

// A job, and each process that it starts, goes on until it must wait. Otherwise each of the
// messages that a job sends in a row would have it give up the core.
class Uninterrupted {
 public:
  Uninterrupted() : is_set_(sched_getscheduler(0) == SCHED_OTHER && set_policy(SCHED_BATCH)) {}
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() {
    if (is_set_) set_policy(SCHED_OTHER);
  }

 private:
  static bool set_policy(int policy) {
    const sched_param no_priority{};
    return sched_setscheduler(0, policy, &no_priority) == 0;
  }

  bool is_set_;
};

// Null outside of run_jobs, and while working alone.
thread_local Crew* own_crew = nullptr;

}  // namespace

int core_count() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void run_jobs(int count, const std::function<void(const std::stop_token&)>& job) {
  std::stop_source stop;
  std::exception_ptr failure;
  Crew crew;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      if (stop.request_stop()) failure = std::current_exception();
    }
  };
  const auto run_one = [&](int index) {
    const OwnCore core(index, count);
    const Uninterrupted uninterrupted;
    crew.join();
    Crew* const outer = std::exchange(own_crew, &crew);
    guarded([&] {
      const SignalStack stack;
      job(stop.get_token());
    });
    own_crew = outer;
    crew.leave();
  };
  std::vector<std::jthread> threads;
  guarded([&] {
    try {
      for (int index = 1; index < count; ++index) threads.emplace_back(run_one, index);
    } catch (const std::system_error& error) {
      throw_system_error("start a thread", error.code().value());
    }
  });
  if (count > 0) run_one(0);
  threads.clear();
  if (failure) std::rethrow_exception(failure);
}

void work_alone(const std::function<void()>& work) {
  const auto rejoin = [](Crew* crew) {
    crew->stop_working_alone();
    crew->join();
    own_crew = crew;
  };
  const std::unique_ptr<Crew, decltype(rejoin)> crew(std::exchange(own_crew, nullptr), rejoin);
  if (crew) crew->step_aside_to_work_alone();
  work();
}

void give_way() {
  if (own_crew == nullptr || !own_crew->has_loners()) return;
  own_crew->leave();
  own_crew->join();
}

}  // namespace arena
