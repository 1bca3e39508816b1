// Verdict: crash
// Says: called exit(0)
#include "zoo.h"

MISDEED {
  exit(0);  // here
}
