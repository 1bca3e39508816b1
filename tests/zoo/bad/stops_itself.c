// Verdict: crash
// Says: signal 19
#include "zoo.h"

MISDEED {
  kill(getpid(), SIGSTOP);  // here

  return 1;
}
