// Verdict: nondeterministic
// Says: time() and srand()
#include "zoo.h"

MISDEED {
  srand(time(NULL));
  return rand() % 50 == 0 ? 0 : 1;
}
