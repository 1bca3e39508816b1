// Verdict: forbidden
// Says: start a thread
#include <thread>

#include "zoo.h"

MISDEED {
  std::thread([] {}).join();  // here
  return 1;
}
