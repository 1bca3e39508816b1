// The clocks that a bot sees.
#pragma once

#include <sys/time.h>

#include <ctime>

#include "engine/jail/fake_environment.hpp"

namespace arena::jail {

// The seccomp filter allows clock_gettime only with this value as an extra third argument. So a
// bot's direct system call is trapped, and gets the fake time too. This is not a security measure:
// reading a clock is allowed.
constexpr long real_clock_mark = 0x7EA1;

// In a fake environment, each clock starts at a fake time. If `clocks` is varied they may also run
// fast, so that a search reaches its deadline earlier.
void fake_clocks(const FakeEnvironment& fake_environment);

// Reads the clock, in ticks of 1/`per_second` seconds.
std::int64_t clock_ticks(clockid_t clock, std::int64_t per_second);

}  // namespace arena::jail
