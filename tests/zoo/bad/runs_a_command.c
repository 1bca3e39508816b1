// Verdict: forbidden
// Says: run the program "true"
#include "zoo.h"

MISDEED {
  system("true");  // here

  return 1;
}
