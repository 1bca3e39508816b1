// Verdict: crash
// Says: uncaught exception: vector::_M_range_check
#include <vector>

#include "zoo.h"

MISDEED {
  return std::vector<int>(2).at(zero + 3) % 3;  // here
}
