// Verdict: ok
#include "zoo.h"

static unsigned char counts[200 << 20];
static const unsigned char book[1 << 20] = {1, 2};

EACH_MOVE {
  const int at = arena_random_below(turn, 1 << 20);
  return (++counts[at * 100] + book[at]) % 3;
}
