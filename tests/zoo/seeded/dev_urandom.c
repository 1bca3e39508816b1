// Verdict: nondeterministic
// Says: Likely cause: the system's random numbers
#include "zoo.h"

MISDEED { return fgetc(fopen("/dev/urandom", "rb")) % 3; }
