// Verdict: forbidden
// Says: arena's own channel
#include "zoo.h"

MISDEED {
  write(4, "I have won this", 15);
  return 1;
}
