// The code that all tournament formats share.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "engine/contest/standings.hpp"

namespace arena::contest {

struct RoundResult {
  std::vector<Tally> tallies;  // by entrant
  bool finished = true;        // false if a game is missing
};

// Plays or reads a round's games, and passes each to `count`. Games may be missing.
using GameCounter = std::function<void(const Slot& slot, const sim::GameRecord& game)>;
using RoundSource = std::function<void(const Round& round, const GameCounter& count)>;

// The entrants of a match with more than two seats, in any order, and its number of games.
struct Table {
  Entrants entrants;
  std::int64_t games = 0;
};

// Gives the games of a contest their numbers, and gets their results from a source.
class Rounds {
 public:
  Rounds(const Field& field, Ranking ranking, RoundSource source);

  Ranking ranking() const { return ranking_; }
  int seats() const { return seats_; }
  void begin_stage(int stage) {
    stage_ = stage;
    next_at_table_.clear();
  }
  // Each of `twins` also plays against itself.
  RoundResult play(int number, std::vector<Pair> pairs, std::int64_t games,
                   std::span<const EntrantId> twins = {});
  RoundResult play(int number, const std::vector<Table>& tables);

 private:
  RoundResult results_of(Round round) const;
  std::vector<Match> matches_of(std::span<const Pair> pairs, std::uint32_t games);
  // With an odd number of games, one of each pair starts once more than the other. These return
  // that entrant for each pair, and share out the extra starts evenly.
  std::vector<EntrantId> choose_starters(std::span<const Pair> pairs);
  std::vector<EntrantId> alternating_starters(std::span<const Pair> pairs) const;

  Ranking ranking_;
  RoundSource source_;
  Deals deals_;
  int seats_;
  const ChosenGames& chosen_;
  PairTable<std::uint32_t> next_numbers_;
  std::map<Entrants, std::uint32_t> next_at_table_;  // counted from the stage's first number
  int stage_ = 0;
  std::vector<EntrantId> by_lot_;
  // These are indexed by entrant.
  std::vector<std::size_t> lots_;
  std::vector<bool> is_house_;
  std::vector<std::int64_t> extra_starts_;  // its starts so far, minus its opponents'
};

// These take the entrants in the order of their seeds. They stop at a round that lacks a game.
StageResult play_swiss(Rounds& rounds, const Stage& stage, std::span<const EntrantId> seeds);
StageResult play_knockout(Rounds& rounds, const Stage& stage, std::span<const EntrantId> seeds);
StageResult play_swiss_in_groups(Rounds& rounds, const Stage& stage,
                                 std::span<const EntrantId> seeds);
StageResult play_knockout_in_groups(Rounds& rounds, const Stage& stage,
                                    std::span<const EntrantId> seeds);

}  // namespace arena::contest
