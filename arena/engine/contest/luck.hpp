// Games with the same deal are not independent. This code measures how much they vary together.
#pragma once

#include <map>
#include <vector>

#include "engine/contest/schedule.hpp"

namespace arena::contest {

// Says with which other games a game shares its random numbers.
enum class Luck {
  own,
  of_two_games,  // with the pair's other game of the same deal
  of_the_stage,  // with every pair's games of the same deal
};

// Tells which kind of luck the games of each pair have.
class LuckModel {
 public:
  // Every game has its own luck.
  LuckModel() = default;
  LuckModel(const Field& field, bool has_chance);

  Luck luck_of(Pair pair) const;

 private:
  bool has_chance_ = false;
  bool has_tables_ = false;
  Deals deals_ = Deals::by_pair;
  std::vector<Role> roles_;
  bool house_meets_several_ = false;
};

// Holds totals for each deal of each stage. It has several rows, such as one for each entrant.
class DealTotals {
 public:
  struct Total {
    double games = 0;
    double wins = 0;
    double score = 0;

    void add(const Total& more) {
      *this = {games + more.games, wins + more.wins, score + more.score};
    }
  };

  explicit DealTotals(std::size_t rows) : rows_(rows) {}

  void add(std::size_t row, const Slot& slot, const Total& game);

  // Returns how far each deal's total lies from the row's mean. The values are scaled by Student's
  // t, so that the root of the sum of their squares is the standard error of the row's total. All
  // rows list the same deals, so this also holds for the difference of two rows.
  std::vector<double> deviations(std::size_t row, double Total::*measure) const;
  // Adds up the stages in which the row has only one deal. Their variance cannot be measured.
  Total on_a_single_deal(std::size_t row) const;
  // Returns a copy in which each row has only the deals that it has played as often as the first.
  // The others were against a few opponents, who would be mistaken for luck.
  DealTotals without_partial_deals() const;
  double games_in(std::size_t row) const;
  // Returns 1 or -1 if all the row's scores lie on that side of zero, and otherwise 0.
  int sign_of_scores(std::size_t row) const;

 private:
  using Stage = std::vector<std::vector<Total>>;  // by group of deals, then by row

  // Returns the row's total, and the number of groups in which it has games.
  static std::pair<Total, double> sum_of(const Stage& stage, std::size_t row);

  std::size_t rows_;
  std::map<std::uint32_t, Stage> stages_;
  std::vector<double> games_in_first_deal_ = std::vector<double>(rows_);
};

}  // namespace arena::contest
