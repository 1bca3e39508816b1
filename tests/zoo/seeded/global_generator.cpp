// Verdict: nondeterministic
// Says: std::random_device
#include <random>

#include "zoo.h"

static std::mt19937 generator(std::random_device{}());

EACH_MOVE { return generator() % 3; }
