// Verdict: nondeterministic
// Says: Likely cause: the system's random numbers
// Says: std::random_device
#include <random>

#include "zoo.h"

MISDEED { return std::mt19937(std::random_device()())() % 2; }
