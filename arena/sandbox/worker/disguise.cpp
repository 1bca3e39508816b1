// The program's definitions of the clock functions take the place of the C library's, for bots too.
#include "sandbox/worker/disguise.hpp"

#include <dlfcn.h>
#include <sys/time.h>

#include <ctime>

#include "sandbox/worker/allocation.hpp"

namespace {

constexpr std::int64_t billion = 1'000'000'000;

std::int64_t shift_in_nanoseconds = 0;

// Found before the jail closes, and before any bot runs.
const auto real_clock_gettime =
    reinterpret_cast<int (*)(clockid_t, timespec*)>(dlsym(RTLD_NEXT, "clock_gettime"));

timespec now(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time;
}

}  // namespace

void arena::sandbox::wear_disguise(std::uint32_t number) {
  if (number == 0) return;
  // A prime number of seconds, so that time() modulo any small number changes too.
  shift_in_nanoseconds = number * (1'000'003 * billion + 123'456'791);
  dirty_new_memory(static_cast<int>(1 + number * 37 % 254));
}

extern "C" {

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  if (real_clock_gettime(clock, time) != 0) return -1;
  const std::int64_t nanoseconds = time->tv_nsec + shift_in_nanoseconds;
  *time = {time->tv_sec + nanoseconds / billion, nanoseconds % billion};
  return 0;
}

time_t time(time_t* copy) noexcept {
  const time_t seconds = now(CLOCK_REALTIME).tv_sec;
  if (copy != nullptr) *copy = seconds;
  return seconds;
}

int gettimeofday(timeval* time, void* /*zone*/) noexcept {
  const timespec exact = now(CLOCK_REALTIME);
  *time = {exact.tv_sec, exact.tv_nsec / 1000};
  return 0;
}

clock_t clock() noexcept {
  const timespec used = now(CLOCK_PROCESS_CPUTIME_ID);
  return used.tv_sec * CLOCKS_PER_SEC + used.tv_nsec / (billion / CLOCKS_PER_SEC);
}
}
