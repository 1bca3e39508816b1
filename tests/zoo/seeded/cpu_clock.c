// Verdict: nondeterministic
// Says: Likely cause: a clock
// Says: clock()
#include "zoo.h"

MISDEED { return clock() % 2; }
