#pragma once

#include <array>

namespace arena::contest {

// Decides whether one bot wins more often than another, in as few games as possible. It runs Wald's
// test for each bot: "equal" against "better by the margin", with a normal approximation of the
// likelihood. Each test calls equal bots unequal about 2.5% of the time, and misses a lead of the
// margin about 5% of the time.
class SequentialTest {
 public:
  enum class Decision { open, first, second, level };

  explicit SequentialTest(double margin_elo);

  // Adds the first bot's share of the wins in the games of one deal, which count as one
  // observation.
  void add(double share);
  Decision decision() const { return decision_; }

 private:
  double shift_;  // a lead of the margin adds this to the share of wins
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
  std::array<bool, 2> ruled_out_{};  // true once this bot is known not to be better
  Decision decision_ = Decision::open;
};

// The test decides nothing before this many games.
constexpr int min_games_to_be_sure = 20;

}  // namespace arena::contest
