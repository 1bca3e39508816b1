// What the rock-paper-scissors bots share.
#pragma once

#include <arena/bot.hpp>
#include <array>
#include <cstdint>
#include <cstdio>
#include <vector>

inline arena::Move move_that_beats(arena::Move move, const arena::Turn& turn) {
  return (move + 1) % turn.move_count();
}

inline arena::Move move_beaten_by(arena::Move move, const arena::Turn& turn) {
  return (move == 0 ? turn.move_count() : move) - 1;
}

// For `--log`. `confidence` is the chance, from 0 to 1, that the bot gives to its prediction.
inline void log_prediction(arena::Move expected, double confidence) {
  constexpr std::array names = {"rock", "paper", "scissors", "spock", "lizard"};
  if (const auto index = static_cast<std::size_t>(expected); index < names.size()) {
    std::printf("predicts %s", names[index]);
  } else {
    std::printf("predicts gesture%d", expected);
  }
  std::printf(", confidence %.0f%%\n", 100 * confidence);
}

// The gesture with the highest value. Ties are broken at random, so that an opponent cannot count
// on them.
template <class Number>
arena::Move highest_valued(const std::vector<Number>& values, arena::Random& random) {
  std::size_t best = 0;
  int tied = 1;
  for (std::size_t move = 1; move < values.size(); ++move) {
    if (values[move] > values[best]) {
      best = move;
      tied = 1;
    } else if (values[move] == values[best] && random.below(++tied) == 0) {
      best = move;
    }
  }
  return static_cast<arena::Move>(best);
}

// How often the opponent has played each gesture.
class GestureCounts {
 public:
  explicit GestureCounts(const arena::Turn& turn)
      : counts_(static_cast<std::size_t>(turn.move_count())) {}

  void add(arena::Move move) { ++counts_[static_cast<std::size_t>(move)]; }

  arena::Move commonest(arena::Random& random) const { return highest_valued(counts_, random); }

  // Counts one more round, shared among all gestures, so that little evidence gives no certainty.
  double chance_of(arena::Move move) const {
    double total = 1;
    for (const std::int64_t count : counts_) total += static_cast<double>(count);
    const double share = 1 / static_cast<double>(counts_.size());
    return (static_cast<double>(counts_[static_cast<std::size_t>(move)]) + share) / total;
  }

 private:
  std::vector<std::int64_t> counts_;
};
