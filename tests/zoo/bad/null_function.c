// Verdict: crash
// Says: null pointer
#include "zoo.h"

MISDEED {
  int (*volatile think)(void) = NULL;
  return think() % 3;  // here
}
