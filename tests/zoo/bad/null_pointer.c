// Verdict: crash
// Says: null pointer
// Says: segmentation fault
#include "zoo.h"

MISDEED {
  int *volatile nothing = NULL;
  return nothing[3];  // here
}
