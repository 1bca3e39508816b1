// Verdict: ok
#include "zoo.h"

// 12 MiB deep: more than the usual stack of a process.
static int deeper(int levels) {
  volatile char frame[1024];
  frame[0] = 1;
  return levels == 0 ? 0 : deeper(levels - 1) + frame[0];
}

EACH_MOVE { return arena_moves_made(turn) == 2 ? deeper(12000) % 3 : 0; }
