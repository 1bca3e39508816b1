// Verdict: nondeterministic
// Says: Likely cause: a clock
#include "zoo.h"

MISDEED {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return gmtime(&now.tv_sec)->tm_hour < 12;
}
