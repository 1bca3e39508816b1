// Verdict: ok
#include "zoo.h"

EACH_MOVE {
  static char page[1 << 20];
  if (arena_moves_made(turn) != 3) return 0;
  for (int pages = 0; pages < 100; ++pages) {
    if (fwrite(page, 1, sizeof page, stdout) != sizeof page) return -1;
  }
  return 0;
}
