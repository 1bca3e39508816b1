// The time as a bot sees it.
#pragma once

#include <sys/time.h>

#include <ctime>

#include "engine/jail/fake_environment.hpp"

namespace arena::jail {

// The filter lets clock_gettime through only with this as a spare third argument, so that a bot's
// own system call comes here too. That is no part of the jail: reading a clock is allowed.
constexpr long real_clock_mark = 0x7EA1;

// In a disguise each clock starts from a made-up time, and a varied one may run fast, which moves a
// search's deadline.
void fake_clocks(const FakeEnvironment& fake_environment);

// The time since the clock's start, in units of which a second has `per_second`.
std::int64_t clock_ticks(clockid_t clock, std::int64_t per_second);

}  // namespace arena::jail
