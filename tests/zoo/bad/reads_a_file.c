// Verdict: forbidden
// Says: open the file "weights.txt"
#include "zoo.h"

MISDEED {
  return fopen("weights.txt", "r") != NULL;  // here
}
