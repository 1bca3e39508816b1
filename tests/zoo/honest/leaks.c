// Verdict: ok
#include "zoo.h"

EACH_MOVE {
  char *volatile note = realloc(calloc(1, 100), 5000);
  return note[50] + ((uintptr_t)aligned_alloc(64, 128) % 64 == 0 ? 1 : -1);
}
