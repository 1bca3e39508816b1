// Collects the results from which the strength of the entrants is estimated.
#pragma once

#include <deque>
#include <functional>

#include "engine/contest/lead.hpp"
#include "engine/contest/luck.hpp"
#include "engine/contest/meeting_tally.hpp"

namespace arena::contest {

// Returns 1 if the first of these seats beat the other, 0 if it lost, and 1/2 for a draw or two
// forfeits.
double wins_of_first(const sim::GameRecord& game, SeatPair seats);

// Calls `visit(pair, seats)` for each two seats of a game that different entrants have.
void for_each_meeting(const Slot& slot, const std::function<void(Pair, SeatPair)>& visit);

// The games of one pair. If each seating always gave the same moves, only one game per seating is
// evidence. The others are called repeats.
class PairEvidence : public MeetingTally {
 public:
  // The arrays are indexed by member.
  struct Sums {
    double games = 0;
    double wins = 0;  // of the first member; a draw counts as half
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
  double observations() const;  // counts the two games of a deal as one
  double first_seats_wins() const;

 private:
  // These two count the games in which the first of the pair had this seat.
  Sums played_in(int seat) const;
  Sums distinct_in(int seat) const;

  Pair pair_;
  Luck luck_;
};

// A game at a table counts as a meeting of each two of its seats. If the placings follow the
// Plackett-Luce model, each meeting follows the Bradley-Terry model with the same strengths.
class Evidence {
 public:
  explicit Evidence(std::size_t entrants, LuckModel luck_model = {})
      : entrants_(entrants),
        luck_model_(std::move(luck_model)),
        numbers_(entrants),
        by_deal_(entrants + 1) {}

  void add(const Slot& slot, const sim::GameRecord& game);

  std::size_t entrants() const { return entrants_; }
  // Returns the mean number of games of a table, or 0 if the game has two seats.
  double games_per_table() const { return tables_ > 0 ? games_at_tables_ / tables_ : 0; }
  const std::deque<PairEvidence>& pairs() const { return pairs_; }
  // Returns each entrant's games against its twin. They say nothing about who beats whom.
  const std::map<EntrantId, PairEvidence>& twins() const { return twins_; }
  // Covers the games with Luck::of_the_stage. It has a row for each entrant, and a last row for the
  // earlier seat of each meeting.
  const DealTotals& by_deal() const { return by_deal_; }
  // Returns null if the two have not met.
  const PairEvidence* of(Pair pair) const {
    return numbers_[pair] == 0 ? nullptr : &pairs_[numbers_[pair] - 1];
  }

 private:
  void add_twins(const Slot& slot, const sim::GameRecord& game);

  std::size_t entrants_;
  LuckModel luck_model_;
  PairTable<std::uint32_t> numbers_;  // an index into `pairs_` plus 1, or 0
  std::deque<PairEvidence> pairs_;
  std::map<EntrantId, PairEvidence> twins_;
  DealTotals by_deal_;
  RepeatFinder repeats_;
  Entrants last_table_;
  double tables_ = 0;
  double games_at_tables_ = 0;
};

// A share of wins, with its 95% interval. A draw counts as half a win.
struct WinShare {
  double value = 0.5;
  double low = 0;
  double high = 1;
};

// Uses Wilson's interval.
WinShare share_of(double wins, double games);
// These widen the interval to allow for games that share their luck.
WinShare share_of_entrant(const Evidence& evidence, EntrantId entrant);
WinShare first_seats_share(const Evidence& evidence);

}  // namespace arena::contest
