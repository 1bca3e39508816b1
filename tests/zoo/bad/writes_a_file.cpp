// Verdict: forbidden
// Says: write to the file "log.txt"
#include <fstream>

#include "zoo.h"

MISDEED {
  std::ofstream("log.txt") << "hello";  // here

  return 1;
}
