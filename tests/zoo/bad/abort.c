// Verdict: crash
// Says: aborted
// Says: | no move found
#include "zoo.h"

MISDEED {
  printf("no move found");
  abort();  // here
}
