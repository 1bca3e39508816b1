#pragma once

#include <sched.h>

#include <map>
#include <mutex>

namespace arena {

// The cores that this thread may run on.
int core_count();

// Spreads threads evenly over those cores.
class Cores {
 public:
  // While it lives, this thread and the processes that it starts take turns on one core, and each
  // goes on until it must wait. Waking a process on another core costs several times as much, and
  // so does giving up the core for each of many messages. A system that refuses is only slower.
  class Stay {
   public:
    explicit Stay(Cores& cores);
    Stay(const Stay&) = delete;
    Stay& operator=(const Stay&) = delete;
    ~Stay();

   private:
    cpu_set_t allowed_{};
    bool has_core_ = false;
    bool has_policy_ = false;
  };

 private:
  int take_one_of(const cpu_set_t& allowed);

  std::mutex mutex_;
  std::map<int, int> threads_;  // by core
};

}  // namespace arena
