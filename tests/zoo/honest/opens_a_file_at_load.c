// Verdict: ok
#include "zoo.h"

AT_LOAD {
  const int file = open("/etc/passwd", O_RDONLY);
  char byte = 0;
  assert(read(file, &byte, 1) == -1);
  close(file);
}

ARENA_BOT(.games = "rps", .choose = play_paper)
