// Verdict: ok
#include <sys/random.h>

#include "zoo.h"

// As a hash table does, it lets the system's random numbers choose a place, and never a move.
EACH_MOVE {
  unsigned salt = 0;
  if (getrandom(&salt, sizeof salt, 0) != sizeof salt) abort();
  volatile arena_move table[16];
  const unsigned place = (salt ^ arc4random()) % 16;
  table[place] = 1;
  return table[place];
}
