// Verdict: crash
// Says: called exit(3)
#include "zoo.h"

MISDEED { _exit(3); }
