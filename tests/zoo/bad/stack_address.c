// Verdict: nondeterministic
// Says: Likely cause: memory addresses
#include "zoo.h"

MISDEED {
  volatile int local = 0;
  return ((uintptr_t)&local >> 24) % 2;
}
