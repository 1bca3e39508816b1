// What a contest's games say about the strength of its entrants.
#pragma once

#include <deque>

#include "contest/stage_play.hpp"
#include "sim/heat.hpp"

namespace arena::contest {

// What a game gives the first of its pair: 1, 1/2 or 0. Two forfeits say as much as a draw.
double wins_of_first(const Slot& slot, const sim::GameRecord& game);

// A pair's games. If each order of seats only ever gave one game, move for move, the rest are
// repeats, and are no evidence.
class PairEvidence {
 public:
  // Arrays are of the pair's first and second.
  struct Sums {
    double games = 0;
    double wins = 0;  // of the first, with a draw as half
    std::array<double, 2> scores{};
    std::array<double, 2> squares{};

    void add(const Sums& more, double weight = 1);
  };

  explicit PairEvidence(Pair pair) : pair_(pair) {}

  void add(const Slot& slot, const sim::GameRecord& game);

  Pair pair() const { return pair_; }
  double games_played() const { return by_order_[0].games + by_order_[1].games; }
  bool only_repeats() const { return !varied_ && games_played() > 2; }
  // These leave out repeats.
  Sums sums() const;
  double first_seats_wins() const;

 private:
  Sums sums_of(int order) const;

  Pair pair_;
  bool varied_ = false;
  // By the seat of the pair's first.
  std::array<Sums, 2> by_order_{};
  std::array<std::int64_t, 2> marks_{};
};

class Evidence {
 public:
  explicit Evidence(std::size_t entrants) : entrants_(entrants), numbers_(entrants) {}

  void add(const Slot& slot, const sim::GameRecord& game);

  std::size_t entrants() const { return entrants_; }
  const std::deque<PairEvidence>& pairs() const { return pairs_; }
  // Null if they have not met.
  const PairEvidence* of(Pair pair) const {
    return numbers_[pair] == 0 ? nullptr : &pairs_[numbers_[pair] - 1];
  }

 private:
  std::size_t entrants_;
  PairTable<std::uint32_t> numbers_;  // in `pairs_`, from 1
  std::deque<PairEvidence> pairs_;
};

// A share of wins, with a draw as half.
struct Share {
  double value = 0.5;
  double low = 0;  // of its 95% interval
  double high = 1;
};

// The standard errors on either side that make a 95% interval.
constexpr double z95 = 1.959963984540054;

// With Wilson's interval.
Share share_of(double wins, double games);
Share first_seats_share(const Evidence& evidence);

}  // namespace arena::contest
