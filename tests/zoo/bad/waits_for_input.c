// Verdict: timeout
// Says: CPU time
#include "zoo.h"

MISDEED {
  int move = 0;
  while (scanf("%d", &move) != 1) continue;
  return move;
}
