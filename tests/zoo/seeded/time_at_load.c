// Verdict: nondeterministic
// Says: Likely cause: a clock
#include "zoo.h"

static time_t loaded;

AT_LOAD { loaded = time(NULL); }

MISDEED { return loaded % 2; }
