// Verdict: illegal-move
// Says: played 2147483647
#include "zoo.h"

MISDEED { return INT32_MAX; }
