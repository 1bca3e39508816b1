// Verdict: unloadable
// Says: undefined symbol: think
#include "zoo.h"

int think(void);

EACH_MOVE { return think(); }
