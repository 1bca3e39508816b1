#pragma once

#include <cmath>
#include <numbers>
#include <random>

namespace arena::test {

// mt19937 is the same everywhere, and the library's distributions are not.
class Dice {
 public:
  double uniform() { return (static_cast<double>(engine_()) + 0.5) / 0x1p32; }
  double normal() {
    return std::sqrt(-2 * std::log(uniform())) * std::cos(2 * std::numbers::pi * uniform());
  }
  // 1, 0 or -1, with the expected share of wins that the lead gives.
  int game(double elo_lead, double draws = 0) {
    const double share = 1 / (1 + std::pow(10, -elo_lead / 400));
    const double roll = uniform();
    return roll < share - draws / 2 ? 1 : roll < share + draws / 2 ? 0 : -1;
  }

 private:
  std::mt19937 engine_{1};
};

}  // namespace arena::test
