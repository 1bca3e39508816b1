// Verdict: ok
#include "zoo.h"

EACH_MOVE { return getchar() == EOF ? 1 : -1; }
