// Verdict: crash
// Says: lost\x1B[2J
#include "zoo.h"

MISDEED {
  arena_give_up(turn, ARENA_FAILED, "lost\033[2J");
  return 1;
}
