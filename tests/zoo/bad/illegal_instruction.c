// Verdict: crash
// Says: illegal instruction
#include "zoo.h"

MISDEED {
  __builtin_trap();  // here
}
