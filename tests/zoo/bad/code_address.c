// Verdict: nondeterministic
// Says: Likely cause: memory addresses
#include "zoo.h"

// A library starts at a multiple of 4 KiB, or on ARM64 of 64 KiB.
#if defined(__aarch64__)
MISDEED { return ((uintptr_t)misdeed >> 16) % 2; }
#else
MISDEED { return ((uintptr_t)misdeed >> 12) % 2; }
#endif
