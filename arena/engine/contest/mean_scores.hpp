#pragma once

#include <vector>

#include "engine/contest/opponent_sample.hpp"

namespace arena::contest {

// Estimates each entrant's mean score per game, with its interval.
class MeanScores {
 public:
  // `chosen_from` is set if the games are only some of that field's.
  explicit MeanScores(const Evidence& evidence, const Field* chosen_from = nullptr);

  Estimate of(EntrantId entrant) const;
  Lead lead(EntrantId one, EntrantId other) const;

 private:
  // An estimated variance. A sum gets its degrees of freedom by the Welch-Satterthwaite equation.
  struct Variance {
    double size = 0;
    double welch_term = 0;  // size squared, divided by the degrees of freedom

    void add(const Variance& more, double factor = 1);
    double margin() const;
  };

  struct Sample {
    double games = 0;
    double total = 0;
    double games_of_deals = 0;         // those with Luck::of_the_stage
    Variance variance{};               // of the total, from luck that only one pair has
    std::vector<double> deviations{};  // of the total, from the stage's deals

    double weight_per_game() const { return games > 0 ? 1 / games : 0; }
  };

  static Variance variance_of_total(const PairEvidence::Sums& sample, int member,
                                    double observations, double played);

  double weight_of(const PairEvidence& pair, int member) const {
    return opponents_ ? opponents_->weight(pair, member) : 1;
  }
  void add_luck_of_deals(const DealTotals& deals);

  const Evidence& evidence_;
  std::optional<OpponentSample> opponents_;
  std::vector<Sample> samples_;
};

}  // namespace arena::contest
