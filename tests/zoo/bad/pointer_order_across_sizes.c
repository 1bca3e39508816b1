// Verdict: nondeterministic
// Says: Likely cause: memory addresses
#include "zoo.h"

MISDEED {
  char *volatile small = malloc(300);
  char *volatile large = malloc(700);
  return small < large;
}
