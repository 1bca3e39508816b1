// Verdict: nondeterministic
// Says: Likely cause: memory addresses
#include "zoo.h"

MISDEED { return ((uintptr_t)misdeed >> 12) % 2; }
