// Verdict: timeout
// Says: which is more than the 100ms
// Says: arena_time_left(turn)
#include "zoo.h"

// It takes microseconds for milliseconds.
MISDEED {
  burn(arena_time_left(turn) * 9 / 10);
  return 1;
}
