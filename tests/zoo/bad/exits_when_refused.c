// Verdict: memory
// Says: 256MiB
#include "zoo.h"

MISDEED {
  void *volatile block = malloc(1 << 30);
  if (!block) exit(1);  // here

  return 1;
}
