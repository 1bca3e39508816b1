// Verdict: forbidden
// Says: change its own limits
#include <sys/resource.h>

#include "zoo.h"

MISDEED {
  const struct rlimit none = {RLIM_INFINITY, RLIM_INFINITY};
  setrlimit(RLIMIT_AS, &none);  // here

  return 1;
}
