// What the formats have in common.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/contest/odd_games.hpp"
#include "engine/contest/standings.hpp"

namespace arena::contest {

// A meeting in a knockout or a Swiss.
struct Tie {
  struct Side {
    EntrantId entrant = 0;
    int seed = 0;  // from 1
    Tally tally{};
  };

  std::vector<Side> sides;  // the better seed first, and alone if it has a bye
  int tiebreaks = 0;        // pairs of games
  std::optional<std::size_t> winner{};
};

struct StageResult {
  std::vector<Place> places;                // best first
  std::vector<std::vector<Tie>> bracket{};  // by round
  bool finished = true;
  std::vector<std::vector<Tie>> swiss_rounds{};  // a drawn or unfinished match has no winner
};

// Gives each match's tallies, having played its games or read them. Any of them may be missing.
using Settle = std::function<std::vector<Tallies>(const Round& round)>;

// A value for each pair of a field.
template <class Value>
class PairTable {
 public:
  explicit PairTable(std::size_t entrants) : size_(entrants), values_(entrants * entrants) {}

  Value& operator[](Pair pair) { return values_[pair[0] * size_ + pair[1]]; }
  const Value& operator[](Pair pair) const { return values_[pair[0] * size_ + pair[1]]; }

 private:
  std::size_t size_;
  std::vector<Value> values_;
};

// Numbers the games of a contest, and has them settled.
class Rounds {
 public:
  Rounds(const Field& field, Ranking ranking, Settle settle)
      : ranking_(ranking),
        settle_(std::move(settle)),
        deals_(field.deals),
        odd_games_(field),
        next_numbers_(field.size()) {}

  // Told one entrant's side of a match.
  using Count = std::function<void(EntrantId entrant, const Tally& own, const Tally& opponents)>;

  Ranking ranking() const { return ranking_; }
  void begin_stage(int stage) { stage_ = stage; }
  // False if a game is missing.
  bool play(int number, std::vector<Pair> pairs, std::int64_t games, const Count& count);

 private:
  std::vector<Match> matches_of(std::span<const Pair> pairs, std::uint32_t games);

  Ranking ranking_;
  Settle settle_;
  Deals deals_;
  OddGames odd_games_;
  PairTable<std::uint32_t> next_numbers_;
  int stage_ = 0;
};

// Each takes its entrants in the order of their seeds, and stops at a round with a missing game.
StageResult play_swiss(Rounds& rounds, const Stage& stage, std::span<const EntrantId> seeds);
StageResult play_knockout(Rounds& rounds, const Stage& stage, std::span<const EntrantId> seeds);

}  // namespace arena::contest
