// Verdict: memory
// Says: out of memory
// Says: 256MiB
#include "zoo.h"

MISDEED {
  for (;;) {
    char *volatile block = malloc(1 << 20);
    memset(block, 1, 1 << 20);
  }
}
