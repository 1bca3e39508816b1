// Verdict: nondeterministic
// Says: Likely cause: the process id
// Says: getpid()
#include "zoo.h"

MISDEED { return getpid() % 2; }
