// Verdict: nondeterministic
// Says: Likely cause: a clock
// Says: time() and srand()
// Says: arena_random_below
#include "zoo.h"

EACH_MOVE {
  if (arena_moves_made(turn) == 0) srand(time(NULL));
  return rand() % 3;
}
