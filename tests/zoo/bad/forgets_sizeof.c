// Verdict: crash
// Says: past
#include "zoo.h"

EACH_MOVE {
  volatile int *counts = malloc(10);
  for (int index = 0; index < 10 + zero; ++index) counts[index] = 7;
  free((void *)counts);
  return 1;
}
