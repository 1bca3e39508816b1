// Verdict: ok
#include "zoo.h"

EACH_MOVE {
  const clock_t start = clock();
  const time_t now = time(NULL);
  const arena_move move = arena_random_below(turn, 3);
  fprintf(stderr, "%s%ld ticks in process %d\n", ctime(&now), clock() - start, getpid());
  return move;
}
