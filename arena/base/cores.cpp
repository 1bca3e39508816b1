#include "base/cores.hpp"

#include <algorithm>
#include <thread>

namespace arena {
namespace {

bool set_policy(int policy) {
  const sched_param no_priority{};
  return sched_setscheduler(0, policy, &no_priority) == 0;
}

}  // namespace

int core_count() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

// The system knows of other programs, and wakes a thread on an idle core if there is one. So that
// core is taken, unless it has more of our threads than another.
int Cores::take_one_of(const cpu_set_t& allowed) {
  std::this_thread::sleep_for(std::chrono::microseconds(50));
  const std::scoped_lock lock(mutex_);
  int best = std::max(sched_getcpu(), 0);
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed) && threads_[core] < threads_[best]) best = core;
  }
  ++threads_[best];
  return best;
}

Cores::Stay::Stay(Cores& cores) {
  if (sched_getaffinity(0, sizeof allowed_, &allowed_) == 0) {
    cpu_set_t own{};
    const int core = cores.take_one_of(allowed_);
    CPU_SET(core, &own);
    has_core_ = sched_setaffinity(0, sizeof own, &own) == 0;
  }
  has_policy_ = sched_getscheduler(0) == SCHED_OTHER && set_policy(SCHED_BATCH);
}

Cores::Stay::~Stay() {
  if (has_policy_) set_policy(SCHED_OTHER);
  if (has_core_) sched_setaffinity(0, sizeof allowed_, &allowed_);
}

}  // namespace arena
