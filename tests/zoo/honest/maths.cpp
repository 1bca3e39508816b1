// Verdict: ok
#include <cmath>

#include "zoo.h"

EACH_MOVE {
  const double x = arena_moves_made(turn) + 1;
  const double y = std::exp(std::sin(x)) + std::lgamma(x) + std::cyl_bessel_j(1, x);
  return std::isinf(x / zero) ? std::lround(std::fabs(y)) % 3 : -1;
}
