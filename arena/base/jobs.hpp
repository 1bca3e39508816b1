#pragma once

#include <functional>
#include <stop_token>

namespace arena {

// The cores that this process may run on.
int core_count();

// Runs `job` on `count` threads at once, and waits for them all. The first exception asks the other
// jobs to stop, and is thrown again here.
void run_jobs(int count, const std::function<void(const std::stop_token&)>& job);

}  // namespace arena
