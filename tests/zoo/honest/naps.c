// Verdict: ok
#include "zoo.h"

EACH_MOVE {
  if (arena_moves_made(turn) == 1) usleep(2000);
  return 0;
}
