// Verdict: nondeterministic
// Says: Likely cause: uninitialised memory
#include "zoo.h"

MISDEED {
  volatile char *table = realloc(calloc(1, 100), 50000);
  return table[40000] != 0;
}
