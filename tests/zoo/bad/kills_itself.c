// Verdict: crash
// Says: signal 9
#include "zoo.h"

MISDEED {
  raise(SIGKILL);  // here

  return 1;
}
