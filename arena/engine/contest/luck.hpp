// Games that share their chance are not separate evidence. This finds how much they vary together.
#pragma once

#include <map>
#include <vector>

#include "engine/contest/field.hpp"

namespace arena::contest {

// With which other games a game has its luck in common.
enum class Luck {
  own,
  of_two_games,  // a pair's deal
  of_the_stage,  // every pair's games with that deal
};

// What decides that.
class Dealing {
 public:
  // Every game has its own luck.
  Dealing() = default;
  Dealing(const Field& field, bool has_chance);

  Luck luck_of(Pair pair) const;

 private:
  bool has_chance_ = false;
  Deals deals_ = Deals::by_pair;
  std::vector<Role> roles_;
  bool house_meets_several_ = false;
};

// Totals for each deal of each stage, in any number of rows, such as one for each entrant.
class DealTotals {
 public:
  struct Total {
    double games = 0;
    double wins = 0;
    double score = 0;
  };

  explicit DealTotals(std::size_t rows) : rows_(rows) {}

  void add(std::size_t row, std::uint32_t game_number, const Total& game);

  // How far each deal's total lies from the row's mean. They are scaled, by Student's t, so that
  // the root of the sum of their squares is a standard error of the row's total. All rows list the
  // same deals, so the same goes for the differences of two rows.
  std::vector<double> deviations(std::size_t row, double Total::*measure) const;
  // Over the stages in which the row has only one deal, and so shows no spread.
  Total on_a_single_deal(std::size_t row) const;
  // 1 or -1 if all its scores lie on that side of zero, and otherwise 0.
  int sign_of_scores(std::size_t row) const;

 private:
  using Stage = std::vector<std::vector<Total>>;  // by group of deals, then by row

  // Also gives the number of groups that have any of its games.
  static std::pair<Total, double> sum_of(const Stage& stage, std::size_t row);

  std::size_t rows_;
  std::map<std::uint32_t, Stage> stages_;
};

}  // namespace arena::contest
