#include "engine/plugin/stopwatch.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

namespace arena::plugin {
namespace {

Duration time_of_this_thread() {
  timespec time{};
  syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &time, real_clock_mark);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

void Stopwatch::start() {
  zero_ = time_of_this_thread() - measured_;
  measured_at_ = ticks();
  is_running_ = true;
}

void Stopwatch::stop() {
  measure();
  is_running_ = false;
}

Duration Stopwatch::measure() {
  if (is_running_) measured_ = time_of_this_thread() - zero_;
  measured_at_ = ticks();
  return measured_;
}

}  // namespace arena::plugin
