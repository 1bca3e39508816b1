// Verdict: nondeterministic
// Says: Likely cause: uninitialised memory
// Says: the second time it failed
#include "zoo.h"

MISDEED {
  static volatile char replies[3];
  volatile long *last = malloc(1 << 20);
  return replies[last[9]];
}
