// Verdict: ok
#include "zoo.h"

// The work takes a few milliseconds, so the guard never acts.
EACH_MOVE {
  if (arena_moves_made(turn) != 20) return 1;
  const clock_t deadline = clock() + 90 * (CLOCKS_PER_SEC / 1000);
  for (int step = 0; step < 3000000; ++step) zero = 0;
  return clock() < deadline ? 1 : 0;
}
