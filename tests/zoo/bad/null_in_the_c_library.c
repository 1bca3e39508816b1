// Verdict: crash
// Says: null pointer
#include "zoo.h"

MISDEED {
  const char *volatile name = NULL;
  return strlen(name) % 3;  // here
}
