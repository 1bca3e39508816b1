// Logistic regression, for opponents that add up several things, so that no one clue explains them.
// It is learnt by a Kalman filter, which tracks how unsure each weight is and how the weights stand
// in for each other. With inputs as alike as these, gradient descent would need far more rounds.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "odds.hpp"

namespace champion {

// std::exp and std::log differ between machines in the last bit, and that would change moves.
inline float rough_exp(float power) {
  float result = std::max(0.5F, 1 + power / 64);
  for (int squarings = 0; squarings < 6; ++squarings) result *= result;
  return result;
}

// A float's bits are its exponent and then its fraction, so they are nearly a logarithm as they
// are.
inline float rough_log(float number) {
  constexpr float per_bit = 0.693F / (1 << 23);
  return static_cast<float>(std::bit_cast<std::int32_t>(number) -
                            std::bit_cast<std::int32_t>(1.0F)) *
         per_bit;
}

// Speaks for each gesture by so much, times a weight that is learnt.
struct Input {
  Odds values{};
  float variance = 0;  // of the weight, before any round is seen
  float weight = 0;    // the same
};

class Regression {
 public:
  static constexpr int max_inputs = 48;

  // The inputs must come in the same order in each round.
  Odds forecast(std::span<const Input> inputs) {
    Odds sums{};
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      const Input& input = inputs[index];
      if (drifts_.at(index) == 0) {
        weights_[index] = input.weight;
        covariance_[index][index] = input.variance;
        drifts_[index] = drift * input.variance;
      }
      values_[index] = input.values;
      sums = plus(sums, times(input.values, weights_[index]));
    }
    const auto odds = [&](Move move) { return rough_exp(sums[move] - highest(sums)) + least_odds; };
    return chances_ = shares({odds(0), odds(1), odds(2)});
  }

  void learn(Move their_move) {
    const Vector slope = slope_towards(their_move);
    const Vector gain = covariance_times(slope);
    float unsureness = 0;
    for (int index = 0; index < max_inputs; ++index) unsureness += gain[index] * slope[index];

    const float chance = chances_[their_move];
    const float information = std::max(chance * (1 - chance), least_information);
    const float damping = 1 / (1 + information * std::max(unsureness, 0.0F));
    // Taking the root keeps the covariance exactly symmetric, in spite of rounding.
    const float root = std::sqrt(information * damping);
    Vector learnt;
    for (int index = 0; index < max_inputs; ++index) {
      weights_[index] += gain[index] * (1 - chance) * damping;
      learnt[index] = gain[index] * root;
    }
    for (int row = 0; row < max_inputs; ++row) {
      for (int column = 0; column < max_inputs; ++column) {
        covariance_[row][column] -= learnt[row] * learnt[column];
      }
      covariance_[row][row] += drifts_[row];
    }
  }

 private:
  using Vector = std::array<float, max_inputs>;

  static constexpr float drift =
      0.00003F;  // the share of its first variance that a round gives back
  static constexpr float least_odds = 0.001F;
  static constexpr float least_information = 0.1F;  // or one surprise would upset all the weights

  // How each weight raises the log-odds of that move against the other two.
  Vector slope_towards(Move move) const {
    const Move above = wrap(move + 1);
    const Move below = wrap(move + 2);
    const float part = chances_[above] / (chances_[above] + chances_[below]);
    Vector slope;
    for (int index = 0; index < max_inputs; ++index) {
      const Odds& values = values_[index];
      slope[index] = values[move] - values[below] - part * (values[above] - values[below]);
    }
    return slope;
  }

  Vector covariance_times(const Vector& vector) const {
    Vector product{};
    for (int row = 0; row < max_inputs; row += 2) {  // two at a time halves the stores
      for (int column = 0; column < max_inputs; ++column) {
        product[column] +=
            vector[row] * covariance_[row][column] + vector[row + 1] * covariance_[row + 1][column];
      }
    }
    return product;
  }

  Vector weights_{};
  Vector drifts_{};
  std::array<Vector, max_inputs> covariance_{};
  std::array<Odds, max_inputs> values_{};
  Odds chances_{};
};

}  // namespace champion
