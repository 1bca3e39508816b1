// Verdict: ok
#include "zoo.h"

EACH_MOVE { return rand() % 3; }
