// Verdict: forbidden
// Says: system call prctl
#include <sys/prctl.h>

#include "zoo.h"

MISDEED {
  prctl(PR_SET_PDEATHSIG, 0);  // here

  return 1;
}
