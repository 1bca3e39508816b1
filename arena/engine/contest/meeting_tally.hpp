#pragma once

#include <optional>

#include "engine/contest/standings.hpp"
#include "engine/sim/heat.hpp"

namespace arena::contest {

// Returns the tally of a single game, for the entrant in that seat.
Tally tally_of_game(const sim::GameRecord& game, int seat);

// Adds up the games that the same entrants have played against each other, in any order. A
// `member` is an index into the games' list of entrants.
class MeetingTally {
 public:
  void add(const Slot& slot, const sim::GameRecord& game);

  std::int64_t games() const { return tally(0).games(); }
  Tally tally(int member) const;
  Tallies tallies() const;
  // These two count only the games in which the member had that seat.
  Tally tally_in_seat(int member, int seat) const;
  double squared_scores(int member, int seat) const { return counts_[member][seat].squared_scores; }

  // Returns the number of the member's first forfeit, or else of its first loss.
  std::optional<std::uint32_t> worst_game(int member) const;

  // Returns true if two games with the same seating had different moves.
  bool has_varied() const { return has_varied_; }
  // Returns true if the same games were played over and over, move for move.
  bool only_repeats() const { return !has_varied_ && games() > sim::seat_count; }

 private:
  // Smaller than a Tally, because a large round robin has millions of meetings.
  struct Counts {
    std::uint32_t wins = 0;
    std::uint32_t draws = 0;
    std::uint32_t losses = 0;
    std::uint32_t forfeits = 0;
    sim::Score score = 0;
    double squared_scores = 0;
  };

  ByMember<ByMember<Counts>> counts_{};  // by member, and then by seat
  ByMember<std::uint32_t> worst_games_{};
  // For each seat of the first member: a part of the hash of the latest game's moves.
  ByMember<std::int64_t> move_hashes_{};
  bool has_varied_ = false;
};

}  // namespace arena::contest
