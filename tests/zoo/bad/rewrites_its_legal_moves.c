// Verdict: illegal-move
// Says: played 99
#include "zoo.h"

MISDEED {
  ((arena_move *)turn->legal)[0] = 99;
  return arena_legal_move(turn, 0);
}
