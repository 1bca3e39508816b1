// Verdict: crash
// Says: stack overflow
// Says: in deeper
#include "zoo.h"

static int deeper(int depth) {
  volatile int mark = depth;
  return deeper(depth + 1) + mark;
}

MISDEED { return deeper(0); }
