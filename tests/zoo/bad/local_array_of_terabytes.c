// Verdict: crash
// Says: stack overflow
#include "zoo.h"

__attribute__((noinline)) static int corner(void) {
  volatile int table[1000000][1000000];
  table[0][0] = 1;  // here
  return table[0][0];
}

MISDEED { return corner() % 3; }
