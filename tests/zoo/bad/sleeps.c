// Verdict: timeout
// Says: slept or waited
#include "zoo.h"

MISDEED {
  while (!zero) pause();  // here

  return 1;
}
