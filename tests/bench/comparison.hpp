#pragma once

#include <string>
#include <vector>

#include "bench/bench.hpp"

namespace arena::bench {

// Repeats of some rounds of play. A machine's speed drifts, so each repeat is set against the
// baselines just before and after it, and the figures are medians.
class Comparison {
 public:
  explicit Comparison(double rounds) : rounds_(rounds) {}

  // `play` gives the seconds that it took.
  template <class Play>
  void repeat(int times, Play play) {
    const CoreLimit one(1);
    auto before = baselines();
    while (times-- > 0) {
      const double round = play() / rounds_;
      const auto after = baselines();
      repeats_.push_back(
          {round, (before.direct + after.direct) / 2, (before.pipe + after.pipe) / 2});
      before = after;
    }
  }

  void print(const std::string& work) const;

 private:
  struct Rounds {
    double arena;
    double direct;
    double pipe;
  };
  static Rounds baselines() { return {0, direct_round(), pipe_round()}; }

  double rounds_;
  std::vector<Rounds> repeats_;
};

}  // namespace arena::bench
