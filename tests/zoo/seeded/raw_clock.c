// Verdict: nondeterministic
// Says: Likely cause: a clock
#include <sys/syscall.h>

#include "zoo.h"

MISDEED {
  struct timespec now;
  syscall(SYS_clock_gettime, CLOCK_BOOTTIME, &now);
  return now.tv_sec / 600 % 2;
}
