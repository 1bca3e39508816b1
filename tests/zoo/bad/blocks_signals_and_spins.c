// Verdict: timeout
// Says: CPU time
#include "zoo.h"

MISDEED {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, NULL);
  for (int number = 1; number < NSIG; ++number) signal(number, SIG_IGN);
  while (!zero) continue;  // here

  return 1;
}
