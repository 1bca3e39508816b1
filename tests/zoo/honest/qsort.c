// Verdict: ok
#include "zoo.h"

static int by_tens(const void *one, const void *other) {
  return *(const int *)one / 10 - *(const int *)other / 10;
}

EACH_MOVE {
  int numbers[2000];
  for (int at = 0; at < 2000; ++at) numbers[at] = arena_random_below(turn, 1000);
  qsort(numbers, 2000, sizeof *numbers, by_tens);
  return numbers[1000] % 3;
}
