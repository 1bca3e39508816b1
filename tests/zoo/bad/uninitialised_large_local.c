// Verdict: nondeterministic
// Says: Likely cause: uninitialised memory
#include "zoo.h"

MISDEED {
  volatile unsigned char counts[100000];
  return counts[zero] % 2;
}
