// Verdict: timeout
// Says: It read standard input, and a bot has none
#include "zoo.h"

MISDEED {
  int move = 0;
  while (scanf("%d", &move) != 1) continue;
  return move;
}
