// Verdict: nondeterministic
// Says: Likely cause: uninitialised memory
#include "zoo.h"

MISDEED {
  volatile unsigned *counts = malloc(10 * sizeof *counts);
  for (const clock_t end = clock() + 2000; clock() < end;) counts[7] += 2;
  return counts[7] % 2;
}
