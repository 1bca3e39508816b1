// What is derived from a results file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/contest/certainty.hpp"
#include "engine/store/results.hpp"

namespace arena::store {

// Where a game stands in its contest. All count from 1.
struct GamePlace {
  std::int64_t game = 0;
  int stage = 0;
  int round = 0;
};

using RoundVisitor = std::function<void(const contest::Round& round)>;
using GameVisitor = std::function<void(const GamePlace& place, StoredGame& game)>;

// Goes through the games in the order of the digest, up to the first round that lacks one. False if
// one does, as a shard's will. `before_round` is told of each round before its games are read, so
// it may add them. Either visitor may be empty.
bool for_each_game(const Results& results, bool with_moves, const GameVisitor& visit,
                   const RoundVisitor& before_round = {});

struct Standing : contest::Place, contest::Certainty {
  std::string name;
};

struct Summary {
  Setup setup;
  std::vector<contest::StageResult> stages{};  // those that have begun
  std::vector<Standing> standings{};
  // Among the first `most_in_cross_table` of the standings: an entrant's games against an opponent.
  std::map<std::array<contest::EntrantId, 2>, contest::Tally> leaders{};
  std::vector<Finding> first_forfeits{};    // of each entrant that had any
  std::vector<Finding> nondeterministic{};  // and admitted all the same
  contest::Share first_seat{};
  std::int64_t games = 0;
  std::int64_t missing = 0;          // in the round that is under way
  std::int64_t timeouts = 0;         // games with one, which another machine might not have had
  std::int64_t pairs = 0;            // that have met
  std::int64_t repeating_pairs = 0;  // see contest::PairEvidence
  std::string digest{};
  bool rates_scores = false;  // ratings are mean scores a game, and not Elo

  // A higher rating then always goes with a better rank. A bracket or a cut can part the two.
  bool ranks_by_rating() const {
    return setup.stages.size() == 1 && !pairs_by_results(setup.stages[0].format);
  }

  bool is_reproducible() const { return nondeterministic.empty() && timeouts == 0; }
};

constexpr std::size_t most_in_cross_table = 12;

using MatchFilter = std::function<bool(const contest::Round& round, const contest::Match& match)>;

// `prepare` is as `before_round` above. A match that is not `shown` counts as not played yet.
Summary summarise(const Results& results, const RoundVisitor& prepare = {},
                  const MatchFilter& shown = {});

// Whether a Swiss or knockout stage has ever had a game. Another field would undo its pairings.
bool is_field_closed(const Results& results);

}  // namespace arena::store
