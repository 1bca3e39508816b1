#include "base/jobs.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>
#include <vector>

#include "base/signal_stack.hpp"

namespace arena {

int core_count() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void run_jobs(int count, const std::function<void(const std::stop_token&)>& job) {
  std::stop_source stop;
  std::exception_ptr failure;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      if (stop.request_stop()) failure = std::current_exception();
    }
  };
  const auto run_one = [&] {
    guarded([&] {
      const SignalStack stack;
      job(stop.get_token());
    });
  };
  std::vector<std::jthread> threads;
  guarded([&] {
    for (int index = 1; index < count; ++index) threads.emplace_back(run_one);
  });
  if (count > 0) run_one();
  threads.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace arena
