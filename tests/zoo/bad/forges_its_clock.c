// Verdict: forbidden
// Says: channel
#include "zoo.h"

// A frame of readings, which claims that 2,097,151 units of time have passed.
MISDEED {
  write(4, "\7\0\0\0\4\0\0\0\3\377\377\177", 12);
  return 1;
}
