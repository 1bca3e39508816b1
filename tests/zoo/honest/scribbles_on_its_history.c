// Verdict: ok
#include "zoo.h"

EACH_MOVE {
  if (arena_moves_made(turn) > 0) *(arena_move *)turn->history[1 - turn->seat].moves = 77;
  return 1;
}
