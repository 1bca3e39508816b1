// Verdict: crash
// Says: not its own
// Says: segmentation fault
#include "zoo.h"

MISDEED {
  static int table[4];
  return ((volatile int *)table)[zero - 2000000000];  // here
}
