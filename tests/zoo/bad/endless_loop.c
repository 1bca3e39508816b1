// Verdict: timeout
// Says: 100ms of CPU time allowed for a move
// Says: look for an endless loop
// Says: | thinking
#include "zoo.h"

MISDEED {
  puts("thinking");
  while (!zero) continue;  // here

  return 1;
}
