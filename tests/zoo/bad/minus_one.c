// Verdict: illegal-move
// Says: played -1
// Says: 0 (rock), 1 (paper), 2 (scissors)
#include "zoo.h"

MISDEED { return -1; }
