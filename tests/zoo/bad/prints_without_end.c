// Verdict: timeout
// Says: CPU time
#include "zoo.h"

MISDEED {
  for (;;) puts("{\"bots\": []}");
}
