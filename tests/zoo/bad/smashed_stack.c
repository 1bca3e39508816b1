// Verdict: crash
// Says: segmentation fault
#include "zoo.h"

__attribute__((noinline, no_stack_protector)) static int overrun(void) {
  volatile char name[8];
  for (int at = 0; at < 200 + zero; ++at) name[at] = 'x';
  return zero;
}

MISDEED { return overrun() + 1; }
