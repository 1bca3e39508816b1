// A dying worker's report: a hint for the bot's author. The forfeit does not depend on it.
#pragma once

#include <string_view>

#include "sandbox/wire.hpp"

namespace arena::sandbox {

// Safe in a signal handler.
[[noreturn]] void die(Cause cause, int code, std::string_view text = {});

// From now on, crashes, exit() and uncaught exceptions go through `die`.
void report_deaths();

}  // namespace arena::sandbox
