// A neural network with one hidden layer, which takes one step of backpropagation after each round.
// It has an input for each gesture in each of the latest moves, 1 if it was played and otherwise 0,
// and an output for each gesture: the chance that the opponent plays it next.
#include <algorithm>

#include "learning.hpp"

namespace {

class Neural {
 public:
  static constexpr const char* summary =
      "Predicts with a small neural network, trained as it plays";

  explicit Neural(arena::Turn& turn)
      : gestures_(turn.move_count()),
        logged_(turn.is_logged()),
        from_input_(1 + (their_moves + my_moves) * gestures_),
        to_output_(gestures_),
        odds_(turn) {
    // Units that started alike would stay alike. Chance in one layer is enough to set them apart.
    for (Layer& weights : to_output_) {
      for (double& weight : weights) weight = first_weight * (2 * turn.random().fraction() - 1);
    }
  }

  arena::Move choose(arena::Turn& turn) {
    read_inputs(turn);
    predict();
    if (logged_) odds_.log_likeliest();
    return odds_.best_answer(turn.random());
  }

  // Moves each weight against the slope of the loss, which is -log(the chance given to `theirs`).
  void observe(arena::Move /*mine*/, arena::Move theirs) {
    Layer blame{};  // the slope of the loss at each hidden unit
    for (arena::Move move = 0; move < gestures_; ++move) {
      const double error = odds_.chances[move] - (move == theirs ? 1 : 0);
      for (int unit = 0; unit < units; ++unit) {
        blame[unit] += error * to_output_[move][unit];
        descend(to_output_[move][unit], output_rate * error * hidden_[unit]);
      }
    }
    for (int unit = 0; unit < units; ++unit) blame[unit] *= squash_slope(hidden_[unit]);
    for (const int input : lit_inputs_) {
      for (int unit = 0; unit < units; ++unit) {
        descend(from_input_[input][unit], input_rate * blame[unit]);
      }
    }
  }

 private:
  static constexpr int their_moves = 8;
  static constexpr int my_moves = 2;  // for an opponent that answers them
  static constexpr int units = 16;
  static constexpr double input_rate = 0.1;
  static constexpr double output_rate = 0.1;
  static constexpr double first_weight = 0.5;
  // Huge weights would leave the units stuck at their limits, unable to learn anything new.
  static constexpr double largest_weight = 2;

  using Layer = std::array<double, units>;

  // The usual tanh and exp give different digits on different machines, so these stand in for them.
  static double squash(double sum) { return sum / (1 + std::max(sum, -sum)); }
  static double squash_slope(double squashed) {
    const double room = 1 - std::max(squashed, -squashed);
    return room * room;
  }
  // (1 + x / 64) to the power of 64, for x up to 0. It stops well short of underflow.
  static double nearly_exp(double x) {
    double power = 1 + std::max(x, -20.0) / 64;
    for (int squarings = 0; squarings < 6; ++squarings) power *= power;
    return power;
  }

  static void descend(double& weight, double step) {
    weight = std::min(std::max(weight - step, -largest_weight), largest_weight);
  }

  // Inputs that are 0 add nothing and learn nothing, so only those that are 1 are listed.
  void read_inputs(const arena::Turn& turn) {
    lit_inputs_.assign(1, 0);  // input 0 is always 1: its weights are the biases
    for (int slot = 0; slot < their_moves + my_moves; ++slot) {
      const arena::Move move =
          slot < their_moves ? turn.their_move(slot) : turn.my_move(slot - their_moves);
      if (move != arena::no_move) lit_inputs_.push_back(1 + slot * gestures_ + move);
    }
  }

  void predict() {
    hidden_ = {};
    for (const int input : lit_inputs_) {
      for (int unit = 0; unit < units; ++unit) hidden_[unit] += from_input_[input][unit];
    }
    for (double& activity : hidden_) activity = squash(activity);

    std::vector<double>& outputs = odds_.chances;
    for (arena::Move move = 0; move < gestures_; ++move) {
      double sum = 0;
      for (int unit = 0; unit < units; ++unit) sum += hidden_[unit] * to_output_[move][unit];
      outputs[move] = sum;
    }
    // Softmax turns the sums into chances.
    const double highest = *std::max_element(outputs.begin(), outputs.end());
    double total = 0;
    for (double& output : outputs) {
      output = nearly_exp(output - highest);
      total += output;
    }
    for (double& output : outputs) output /= total;
  }

  int gestures_;
  bool logged_;
  std::vector<Layer> from_input_;  // by input: its weight to each hidden unit
  std::vector<Layer> to_output_;   // by gesture: its weight from each hidden unit
  std::vector<int> lit_inputs_;
  Layer hidden_{};
  GestureOdds odds_;
};

}  // namespace

ARENA_BOT_CLASS(Neural, "rps")
