// Verdict: crash
// Says: failed assert(zero > 0) at failed_assert.c:
#include "zoo.h"

MISDEED {
  assert(zero > 0);  // here

  return 1;
}
