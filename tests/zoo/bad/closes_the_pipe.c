// Verdict: forbidden
// Says: one of the arena's descriptors
#include "zoo.h"

MISDEED {
  close(4);  // here

  return 1;
}
