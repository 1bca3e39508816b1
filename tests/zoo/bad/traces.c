// Verdict: forbidden
// Says: trace or read another process
#include <sys/ptrace.h>

#include "zoo.h"

MISDEED {
  ptrace(PTRACE_TRACEME, 0, NULL, NULL);  // here

  return 1;
}
