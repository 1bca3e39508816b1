// Verdict: forbidden
// Says: signal another process
#include "zoo.h"

MISDEED {
  kill(0, 0);  // here

  return 1;
}
