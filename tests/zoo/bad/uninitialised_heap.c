// Verdict: nondeterministic
// Says: Likely cause: uninitialised memory
#include "zoo.h"

MISDEED {
  volatile unsigned *counts = malloc(10 * sizeof *counts);
  return counts[7] % 2;
}
