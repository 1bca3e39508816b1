// These definitions replace the C library's clock functions in the whole worker, including the bot.
#include "engine/jail/native/clocks.hpp"

#include <sys/syscall.h>
#include <sys/timeb.h>
#include <unistd.h>

#include <array>
#include <optional>

#include "engine/jail/native/failure_report.hpp"

namespace arena::jail {
namespace {

constexpr std::int64_t billion = 1'000'000'000;

FakeEnvironment fake_clock_environment;
std::array<std::optional<std::int64_t>, CLOCK_TAI + 1> first_readings;

bool is_cpu_clock(clockid_t clock) {
  return clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
}

// Each step is a prime number of seconds, so that the time changes modulo any small number. The
// times stay small enough for a bot that keeps time() or clock() in an int.
std::int64_t fake_start(clockid_t clock, std::int64_t shift) {
  constexpr std::int64_t long_step = 1'000'003 * billion + 123'456'791;
  if (is_cpu_clock(clock)) return 1'000'000 + shift * (billion + 234'571'891);
  switch (clock) {
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_COARSE:
    case CLOCK_TAI:
      return 1'700'000'000 * billion + shift * long_step;
    default:
      return 1000 * billion + shift * long_step;
  }
}

// A varied clock runs fast. CPU clocks run up to 4 times as fast, as if the machine were slower.
// Wall clocks run up to 64 times as fast, as if it were also busy.
timespec fake_time(clockid_t clock, const timespec& real) {
  const std::int64_t now = real.tv_sec * billion + real.tv_nsec;
  auto& first = first_readings.at(clock);
  if (!first) first = now;
  const auto shift = fake_clock_environment.variant_of(HiddenInput::clocks);
  const std::int64_t shown =
      fake_start(clock, shift) + ((now - *first) << shift % (is_cpu_clock(clock) ? 3 : 7));
  return {shown / billion, shown % billion};
}

}  // namespace

void fake_clocks(const FakeEnvironment& fake_environment) {
  fake_clock_environment = fake_environment;
}

std::int64_t clock_ticks(clockid_t clock, std::int64_t per_second) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * per_second + now.tv_nsec / (billion / per_second);
}

}  // namespace arena::jail

using arena::jail::clock_ticks;

extern "C" {

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  using namespace arena::jail;
  // In a shared worker, a clock would include the time of the other games.
  if (is_shared_worker) abandon_sharing();
  if (syscall(SYS_clock_gettime, clock, time, real_clock_mark) != 0) return -1;
  if (fake_clock_environment.is_active() && clock >= 0) *time = fake_time(clock, *time);
  return 0;
}

int timespec_get(timespec* time, int base) noexcept {
  return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
}

time_t time(time_t* copy) noexcept {
  const time_t seconds = clock_ticks(CLOCK_REALTIME, 1);
  if (copy != nullptr) *copy = seconds;
  return seconds;
}

int gettimeofday(timeval* time, void* zone) noexcept {
  const auto microseconds = clock_ticks(CLOCK_REALTIME, 1'000'000);
  *time = {microseconds / 1'000'000, microseconds % 1'000'000};
  if (zone != nullptr) *static_cast<struct timezone*>(zone) = {};
  return 0;
}

int ftime(timeb* time) {
  const auto milliseconds = clock_ticks(CLOCK_REALTIME, 1000);
  *time = {milliseconds / 1000, static_cast<unsigned short>(milliseconds % 1000), 0, 0};
  return 0;
}

clock_t clock() noexcept { return clock_ticks(CLOCK_PROCESS_CPUTIME_ID, CLOCKS_PER_SEC); }
}
