#include "base/jobs.hpp"

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/cores.hpp"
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

// Null outside of run_jobs, and while working alone.
thread_local Crew* own_crew = nullptr;

// The thread that holds a PauseOfOtherJobs, or none. Its change is announced.
std::atomic<std::thread::id> pausing_thread;

}  // namespace

void run_jobs(int count, const std::function<void(const std::stop_token&)>& job) {
  std::stop_source stop;
  std::exception_ptr failure;
  Crew crew;
  Cores cores;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      if (stop.request_stop()) failure = std::current_exception();
    }
  };
  const auto run_one = [&] {
    crew.join();
    Crew* const outer = std::exchange(own_crew, &crew);
    guarded([&] {
      const Cores::Stay stay(cores);
      const SignalStack stack;
      job(stop.get_token());
    });
    own_crew = outer;
    crew.leave();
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
  const auto rejoin = [](Crew* crew) {
    crew->stop_working_alone();
    crew->join();
    own_crew = crew;
  };
  const std::unique_ptr<Crew, decltype(rejoin)> crew(std::exchange(own_crew, nullptr), rejoin);
  if (crew) crew->step_aside_to_work_alone();
  work();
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

void give_way() {
  if (const auto pausing = pausing_thread.load(std::memory_order_relaxed);
      pausing != std::thread::id() && pausing != std::this_thread::get_id()) {
    pausing_thread.wait(pausing);
  }
  if (own_crew == nullptr || !own_crew->has_loners()) return;
  own_crew->leave();
  own_crew->join();
}

}  // namespace arena
