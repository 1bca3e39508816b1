// This file replaces the functions with which a bot asks for the time, random numbers and its
// process id. While a bot runs on this thread, they answer from its Surroundings. The program's own
// calls go on to the C library.
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <sys/times.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <random>

#include "engine/plugin/original_function.hpp"
#include "engine/plugin/runtime_state.hpp"

namespace arena::plugin {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;
using std::chrono::seconds;

timeval as_timeval(Duration time) {
  return {time / seconds(1), time % seconds(1) / microseconds(1)};
}

void fill_from(Surroundings& bot, void* bytes, std::size_t size) {
  bot.fill_with_entropy({static_cast<unsigned char*>(bytes), size});
}

}  // namespace

// Starts each function: outside of a bot, it returns what the C library's own function returns.
#define ARENA_BOT_OR_ORIGINAL(name, ...)                                    \
  auto* const bot = RuntimeState::surroundings_of_bot();                    \
  if (bot == nullptr) {                                                     \
    static auto* const original = original_function<decltype(name)>(#name); \
    return original(__VA_ARGS__);                                           \
  }

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wignored-attributes"
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

extern "C" {

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  ARENA_BOT_OR_ORIGINAL(clock_gettime, clock, time)
  if (clock > CLOCK_TAI) {
    errno = EINVAL;
    return -1;
  }
  if (clock == CLOCK_MONOTONIC &&
      interpreter.holds(reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)))) {
    *time = {1, 0};
    return 0;
  }
  // A negative number is the CPU clock of a process or a thread, and a bot has only its own.
  const auto now = bot->now(clock < 0 ? CLOCK_PROCESS_CPUTIME_ID : clock);
  *time = {now / seconds(1), (now % seconds(1)).count()};
  return 0;
}

int timespec_get(timespec* time, int base) noexcept {
  return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
}

time_t time(time_t* copy) noexcept {
  ARENA_BOT_OR_ORIGINAL(time, copy)
  const time_t now = bot->now(CLOCK_REALTIME) / seconds(1);
  if (copy != nullptr) *copy = now;
  return now;
}

int gettimeofday(timeval* time, void* zone) noexcept {
  ARENA_BOT_OR_ORIGINAL(gettimeofday, time, zone)
  *time = as_timeval(bot->now(CLOCK_REALTIME));
  if (zone != nullptr) *static_cast<struct timezone*>(zone) = {};
  return 0;
}

int ftime(timeb* time) {
  ARENA_BOT_OR_ORIGINAL(ftime, time)
  const auto now = bot->now(CLOCK_REALTIME) / milliseconds(1);
  *time = {now / 1000, static_cast<unsigned short>(now % 1000), 0, 0};
  return 0;
}

clock_t clock() noexcept {
  ARENA_BOT_OR_ORIGINAL(clock)
  static_assert(CLOCKS_PER_SEC == 1'000'000);
  return bot->now(CLOCK_PROCESS_CPUTIME_ID) / microseconds(1);
}

clock_t times(tms* used) noexcept {
  ARENA_BOT_OR_ORIGINAL(times, used)
  const auto tick = Duration(seconds(1)) / sysconf(_SC_CLK_TCK);
  if (used != nullptr) *used = {bot->now(CLOCK_PROCESS_CPUTIME_ID) / tick, 0, 0, 0};
  return bot->now(CLOCK_MONOTONIC) / tick;
}

int getrusage(int who, rusage* usage) noexcept {
  ARENA_BOT_OR_ORIGINAL(getrusage, who, usage)
  *usage = {};
  usage->ru_utime = as_timeval(bot->now(CLOCK_PROCESS_CPUTIME_ID));
  return 0;
}

pid_t getpid() noexcept {
  ARENA_BOT_OR_ORIGINAL(getpid)
  return bot->process_id();
}

pid_t gettid() noexcept {
  ARENA_BOT_OR_ORIGINAL(gettid)
  return bot->process_id();
}

pid_t getppid() noexcept {
  ARENA_BOT_OR_ORIGINAL(getppid)
  return bot->process_id() + 1;
}

ssize_t getrandom(void* bytes, std::size_t size, unsigned flags) {
  ARENA_BOT_OR_ORIGINAL(getrandom, bytes, size, flags)
  fill_from(*bot, bytes, size);
  return static_cast<ssize_t>(size);
}

int getentropy(void* bytes, std::size_t size) {
  ARENA_BOT_OR_ORIGINAL(getentropy, bytes, size)
  fill_from(*bot, bytes, size);
  return 0;
}

// The C library's own versions of these three would make the system call directly.
void arc4random_buf(void* bytes, std::size_t size) noexcept {
  for (std::size_t done = 0; done < size;) {
    const auto got =
        TEMP_FAILURE_RETRY(getrandom(static_cast<char*>(bytes) + done, size - done, 0));
    if (got < 0) std::abort();
    done += got;
  }
}

std::uint32_t arc4random() noexcept {
  std::uint32_t bits = 0;
  arc4random_buf(&bits, sizeof bits);
  return bits;
}

std::uint32_t arc4random_uniform(std::uint32_t bound) noexcept {
  std::uint64_t bits = 0;
  arc4random_buf(&bits, sizeof bits);
  return bound == 0 ? 0 : static_cast<std::uint32_t>(bits % bound);
}
}

#pragma GCC diagnostic pop

}  // namespace arena::plugin

// libstdc++'s own function gets its numbers from the processor, without a system call.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
std::random_device::result_type std::random_device::_M_getval() {
  return arena::plugin::arc4random();
}
