// Verdict: ok
#include <chrono>
#include <iostream>
#include <random>

#include "zoo.h"

EACH_MOVE {
  const auto start = std::chrono::steady_clock::now();
  std::clog << (std::chrono::steady_clock::now() - start).count() << ' ' << std::random_device()()
            << '\n';
  return 2;
}
