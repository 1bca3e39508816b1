// Verdict: crash
// Says: aborted
// Says: double free
#include "zoo.h"

MISDEED {
  char *volatile block = malloc(40);
  free(block);
  free(block);  // here

  return 1;
}
