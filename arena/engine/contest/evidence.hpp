// What a contest's games say about the strength of its entrants.
#pragma once

#include <deque>

#include "engine/contest/lead.hpp"
#include "engine/contest/luck.hpp"
#include "engine/contest/meeting_tally.hpp"
#include "engine/contest/stage_play.hpp"

namespace arena::contest {

// What a game gives the first of its pair: 1, 1/2 or 0. Two forfeits say as much as a draw.
double wins_of_first(const Slot& slot, const sim::GameRecord& game);

// A pair's games. If each order of seats only ever gave one game, move for move, the rest are
// repeats, and are no evidence.
class PairEvidence : public MeetingTally {
 public:
  // Arrays are of the pair's first and second.
  struct Sums {
    double games = 0;
    double wins = 0;  // of the first, with a draw as half
    std::array<double, 2> scores{};
    std::array<double, 2> squares{};

    void add(const Sums& more, double weight = 1);
  };

  PairEvidence(Pair pair, Luck luck) : pair_(pair), luck_(luck) {}

  Pair pair() const { return pair_; }
  int member_of(EntrantId entrant) const { return entrant == pair_[0] ? 0 : 1; }
  Tally tally_of(EntrantId entrant) const { return tally(member_of(entrant)); }
  Luck luck() const { return luck_; }
  Sums played() const;
  // These leave out repeats.
  Sums distinct() const;
  double observations() const;  // with the two games of a deal as one
  double first_seats_wins() const;

 private:
  // These two count the games in which the first of the pair had this seat.
  Sums played_in(int seat) const;
  Sums distinct_in(int seat) const;

  Pair pair_;
  Luck luck_;
};

class Evidence {
 public:
  explicit Evidence(std::size_t entrants, Dealing dealing = {})
      : entrants_(entrants),
        dealing_(std::move(dealing)),
        numbers_(entrants),
        by_deal_(entrants + 1) {}

  void add(const Slot& slot, const sim::GameRecord& game);

  std::size_t entrants() const { return entrants_; }
  const std::deque<PairEvidence>& pairs() const { return pairs_; }
  // Of the games whose luck is the stage's. Its rows are the entrants, and then the first seat.
  const DealTotals& by_deal() const { return by_deal_; }
  // Null if they have not met.
  const PairEvidence* of(Pair pair) const {
    return numbers_[pair] == 0 ? nullptr : &pairs_[numbers_[pair] - 1];
  }

 private:
  std::size_t entrants_;
  Dealing dealing_;
  PairTable<std::uint32_t> numbers_;  // in `pairs_`, from 1
  std::deque<PairEvidence> pairs_;
  DealTotals by_deal_;
};

// A share of wins, with a draw as half.
struct Share {
  double value = 0.5;
  double low = 0;  // of its 95% interval
  double high = 1;
};

// With Wilson's interval.
Share share_of(double wins, double games);
// These count games that share their luck for as much as they vary apart.
Share share_of_entrant(const Evidence& evidence, EntrantId entrant);
Share first_seats_share(const Evidence& evidence);

}  // namespace arena::contest
