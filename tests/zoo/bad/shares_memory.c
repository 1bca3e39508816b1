// Verdict: forbidden
// Says: share memory
#include <sys/mman.h>

#include "zoo.h"

MISDEED {
  mmap(NULL, 4096, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0);  // here

  return 1;
}
