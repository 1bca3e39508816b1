// Verdict: nondeterministic
// Says: Likely cause: uninitialised memory
#include "zoo.h"

MISDEED {
  volatile char *table = malloc(8 << 20);
  return table[5 << 20] != 0;
}
