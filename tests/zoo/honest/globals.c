// Verdict: ok
#include "zoo.h"

int calls;
static int counts[4];

EACH_MOVE { return (++calls + counts[arena_their_move(turn, 0) + 1]++) % 3; }
