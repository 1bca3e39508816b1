// Averages forecasts by Bayes' rule: each one's weight is multiplied by the chance that it gave to
// what happened. One that keeps being right takes over within a few rounds.
#pragma once

#include "odds.hpp"

namespace champion {

template <std::size_t Size>
class Mixture {
 public:
  using Forecasts = std::array<Odds, Size>;

  // `switching` is the chance in each round that the opponent changes its ways. That much weight is
  // shared out evenly, so that no forecast is written off (Herbster and Warmuth's "fixed share").
  explicit Mixture(float switching) : switching_(switching) { weights_.fill(1.0F / Size); }

  Odds mix(const Forecasts& forecasts) {
    Odds sum{};
    for (std::size_t index = 0; index < Size; ++index) {
      sum = plus(sum, times(forecasts[index], weights_[index]));
    }
    return mixed_ = sum;
  }

  float weight(std::size_t index) const { return weights_[index]; }

  // `forecasts` are those that were last mixed.
  void learn(const Forecasts& forecasts, Move their_move) {
    const float scale = (1 - switching_) / mixed_[their_move];
    const float share = switching_ / Size;
    for (std::size_t index = 0; index < Size; ++index) {
      weights_[index] = weights_[index] * forecasts[index][their_move] * scale + share;
    }
  }

 private:
  float switching_;
  std::array<float, Size> weights_{};
  Odds mixed_{};
};

}  // namespace champion
