// Verdict: nondeterministic
// Says: Likely cause: the system's random numbers
// Says: getentropy()
#include "zoo.h"

MISDEED {
  printf("%ld\n", clock());
  unsigned bits = 0;
  getentropy(&bits, sizeof bits);
  return bits % 2;
}
