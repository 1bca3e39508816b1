// Verdict: ok
#include "zoo.h"

EACH_MOVE {
  if (arena_moves_made(turn) == 0) srand(42);
  return (rand() % 3 + lrand48() % 3) % 3;
}
