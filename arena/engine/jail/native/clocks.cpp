// The program's definitions of the clock functions take the place of the C library's, for bots too.
#include "engine/jail/native/clocks.hpp"

#include <sys/syscall.h>
#include <sys/timeb.h>
#include <unistd.h>

#include <array>
#include <optional>

#include "engine/jail/native/last_words.hpp"

namespace arena::jail {
namespace {

constexpr std::int64_t billion = 1'000'000'000;

FakeEnvironment fake_clock_environment;
std::array<std::optional<std::int64_t>, CLOCK_TAI + 1> first_readings;

bool is_cpu_clock(clockid_t clock) {
  return clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
}

// Each step is prime in seconds, so that a time modulo any small number changes. Times stay small
// enough for a bot that keeps time() or clock() in an int.
std::int64_t made_up_start(clockid_t clock, std::int64_t shift) {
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

// Clocks run fast, as they seem to on a slower machine (up to 4 times), and the wall's also as on a
// busy one (up to 64 times).
timespec disguised(clockid_t clock, const timespec& real) {
  const std::int64_t now = real.tv_sec * billion + real.tv_nsec;
  auto& first = first_readings.at(clock);
  if (!first) first = now;
  const auto shift = fake_clock_environment.shift_of(Source::clocks);
  const std::int64_t shown =
      made_up_start(clock, shift) + ((now - *first) << shift % (is_cpu_clock(clock) ? 3 : 7));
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
  // It would count the time of other games too.
  if (is_shared_worker) refuse_to_share();
  if (syscall(SYS_clock_gettime, clock, time, real_clock_mark) != 0) return -1;
  if (fake_clock_environment.is_active() && clock >= 0) *time = disguised(clock, *time);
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
