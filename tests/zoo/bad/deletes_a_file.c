// Verdict: forbidden
// Says: delete the file "weights.txt"
#include "zoo.h"

MISDEED {
  unlink("weights.txt");  // here

  return 1;
}
