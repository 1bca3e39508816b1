// Verdict: nondeterministic
// Says: Likely cause: a clock
// Timed
#include "zoo.h"

MISDEED {
  unsigned count = 0;
  while (arena_time_left(turn) > arena_move_time(turn) * 9 / 10) ++count;
  return count % 3;
}
