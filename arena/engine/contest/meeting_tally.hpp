#pragma once

#include <map>
#include <optional>

#include "engine/contest/standings.hpp"

namespace arena::contest {

// The seats in which two entrants played one game: the first one's, and then the second one's.
using SeatPair = std::array<int, 2>;

// How a game's moves compare with those of an earlier game with the same seating.
enum class Repetition { first, same, different };

// Adds up the games in which two entrants met, in any order. A `side` is 0 for the first of them
// and 1 for the second. At a table, a side wins a meeting by finishing ahead of the other.
class MeetingTally {
 public:
  // For a game of two seats, in which a side is a member.
  void add(const Slot& slot, const sim::GameRecord& game);
  void add(const sim::GameRecord& game, SeatPair seats, Repetition repetition);

  std::int64_t games() const { return tally(0).games(); }
  Tally tally(int side) const;
  // These two count only the games in which the side had the earlier (0) or the later seat (1).
  Tally tally_in_seat(int side, int seat) const;
  double squared_scores(int side, int seat) const { return counts_[side][seat].squared_scores; }

  // Returns the share of the games, with the first side in that seat, that count as evidence.
  double distinct_share(int seat) const;
  // Returns true if the same games were played over and over, move for move.
  bool only_repeats() const { return !has_varied_ && repeats_[0] + repeats_[1] > 0 && games() > 2; }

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

  std::array<std::array<Counts, 2>, 2> counts_{};  // by side, and then by seat
  // These two are by the first side's seat.
  std::array<std::uint32_t, 2> repeats_{};
  std::array<std::int64_t, 2> move_hashes_{};  // a part of the hash of the latest game's moves
  bool has_varied_ = false;
};

// Compares the games of a table. A match's games must come together.
class RepeatFinder {
 public:
  Repetition repetition_of(const Slot& slot, const sim::GameRecord& game);

 private:
  Entrants table_;
  std::map<Entrants, Hash> moves_by_seating_;
};

// Keeps an entrant's first forfeit, or else its first loss, whatever order the games come in.
class WorstGame {
 public:
  // `tally` is that of this one game. Returns true if the game is now the worst.
  bool offer(const Slot& slot, const Tally& tally);
  std::optional<Slot> slot() const { return worst_ ? std::optional(worst_->second) : std::nullopt; }

 private:
  std::optional<std::pair<bool, Slot>> worst_;  // the first is false for a forfeit
};

}  // namespace arena::contest
