// Verdict: timeout
// Says: slept or waited
#include <mutex>

#include "zoo.h"

MISDEED {
  std::mutex mutex;
  mutex.lock();
  mutex.lock();
  return 1;
}
