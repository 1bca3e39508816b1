// Verdict: forbidden
// Says: start a process
#include "zoo.h"

MISDEED {
  if (fork() == 0) _exit(0);  // here

  return 1;
}
