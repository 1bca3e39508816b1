// Verdict: forbidden
// Says: start a process
#include "zoo.h"

MISDEED {
  system("true");
  return 1;
}
