// Verdict: timeout
// Says: which is more than the 100ms
// Says: arena_time_left(turn)
#include "zoo.h"

// It looks at the time only between the levels of its search.
MISDEED {
  for (int milliseconds = 1; arena_time_left(turn) > 10000; milliseconds *= 3) burn(milliseconds);
  return 1;
}
