// Verdict: memory
// Says: refused a negative size
#include "zoo.h"

MISDEED {
  volatile int *counts = malloc((zero - 1) * sizeof(int));
  return counts[0];  // here
}
