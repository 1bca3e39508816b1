#pragma once

#include <array>
#include <optional>

namespace arena::contest {

// Whether one bot wins more often than another, after as few games as that takes. Two of Wald's
// tests run side by side, "level" against "better by the margin" for each bot, with a normal
// approximation of the likelihood. Each calls level bots unequal about 2.5% of the time, and misses
// a lead of the margin about 5% of the time.
class SequentialTest {
 public:
  enum class Decision { open, first, second, level };

  explicit SequentialTest(double margin_elo);

  // The first bot's share of the wins of two games, one in each seat. They share an opening, so
  // they are one observation.
  void add(double share);
  Decision decision() const { return decision_; }

 private:
  double shift_;  // of the share, at the margin
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
  std::array<bool, 2> ruled_out_{};  // that this bot is better
  Decision decision_ = Decision::open;
};

// No decision comes sooner.
constexpr int fewest_games_to_be_sure = 20;

}  // namespace arena::contest
