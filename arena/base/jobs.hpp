#pragma once

#include <functional>
#include <stop_token>

namespace arena {

// The cores that this process may run on.
int core_count();

// Runs `job` on `count` threads at once, and waits for them all. The first exception asks the other
// jobs to stop, and is thrown again here.
void run_jobs(int count, const std::function<void(const std::stop_token&)>& job);

// For a job: does `work` once each of the other jobs waits in `give_way`, or has ended. Neither may
// be called with a lock held.
void work_alone(const std::function<void()>& work);
void give_way();

}  // namespace arena
