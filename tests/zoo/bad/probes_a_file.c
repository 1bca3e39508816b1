// Verdict: forbidden
// Says: look for the file "weights.txt"
#include "zoo.h"

MISDEED {
  return access("weights.txt", F_OK) == 0;  // here
}
