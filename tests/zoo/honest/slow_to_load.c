// Verdict: ok
#include "zoo.h"

AT_LOAD { burn(120); }

EACH_MOVE { return 2; }
