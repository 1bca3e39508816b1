// Verdict: crash
// Says: stack overflow
#include "zoo.h"

__attribute__((noinline)) static int sum(void) {
  volatile int table[100000000];
  table[0] = 1;  // here
  return table[0];
}

MISDEED { return sum() % 3; }
