// Verdict: nondeterministic
// Says: Likely cause: a clock
// Says: fixed number of positions
// Timed
#include "zoo.h"

MISDEED {
  // Each level takes as long as all before it, so most runs reach the same depth.
  int depth = 0;
  for (const clock_t end = clock() + 5000; clock() < end; ++depth) {
    for (long node = 0; node < 1L << depth; ++node) zero = 0;
  }
  return depth / 2 % 3;
}
