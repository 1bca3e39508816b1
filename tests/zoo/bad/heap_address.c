// Verdict: nondeterministic
// Says: Likely cause: memory addresses
#include "zoo.h"

MISDEED { return ((uintptr_t)malloc(16) >> 12) % 2; }
