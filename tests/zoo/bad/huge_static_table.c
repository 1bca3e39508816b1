// Verdict: memory
// Says: static data
#include "zoo.h"

static volatile char table[300 << 20];

EACH_MOVE { return table[5]; }
