// Verdict: memory
// Says: 256MiB
// Says: refused 1,073,741,824 bytes.
// Says: After that, it called exit(1).
#include "zoo.h"

MISDEED {
  void *volatile block = malloc(1 << 30);
  if (!block) exit(1);  // here

  return 1;
}
