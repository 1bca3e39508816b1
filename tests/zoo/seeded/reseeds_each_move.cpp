// Verdict: nondeterministic
// Says: Likely cause: a clock
// Timed
#include <chrono>
#include <random>

#include "zoo.h"

EACH_MOVE {
  return std::mt19937(std::chrono::system_clock::now().time_since_epoch().count())() % 3;
}
