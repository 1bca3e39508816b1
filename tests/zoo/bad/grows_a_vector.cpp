// Verdict: memory
// Says: out of memory
#include <vector>

#include "zoo.h"

MISDEED {
  for (std::vector<long> seen;;) seen.push_back(zero);
}
