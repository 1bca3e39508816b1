// Verdict: crash
// Says: divided an integer by zero
#include "zoo.h"

MISDEED {
  return turn->work_budget % zero;  // here
}
