// Verdict: crash
// Says: segmentation fault
#include "zoo.h"

MISDEED {
  signal(SIGSEGV, SIG_DFL);
  int *volatile nothing = NULL;
  return *nothing;
}
