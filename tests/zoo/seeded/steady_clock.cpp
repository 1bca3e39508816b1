// Verdict: nondeterministic
// Says: Likely cause: a clock
// Says: std::chrono::steady_clock
#include <chrono>

#include "zoo.h"

MISDEED { return std::chrono::steady_clock::now().time_since_epoch().count() % 2; }
