// What is derived from a results file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "contest/certainty.hpp"
#include "store/results.hpp"

namespace arena::store {

using RoundVisitor = std::function<void(const contest::Round& round)>;

// Goes through the rounds in order, up to the first that lacks a game. `visit` is told of each
// before its games are read, so it may add them.
void for_each_round(const Results& results, const RoundVisitor& visit);

// Where a game stands in its contest. All count from 1.
struct GamePlace {
  std::int64_t game = 0;
  int stage = 0;
  int round = 0;
};

// In the order of the digest.
void for_each_game(const Results& results, bool with_moves,
                   const std::function<void(const GamePlace& place, StoredGame& game)>& visit);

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
  std::int64_t repeating_pairs = 0;  // see contest::PairEvidence
  std::string digest{};

  bool is_reproducible() const { return nondeterministic.empty() && timeouts == 0; }
};

constexpr std::size_t most_in_cross_table = 12;

// `prepare` is as the visitor of for_each_round.
Summary summarise(const Results& results, const RoundVisitor& prepare = {});

// A shard is not, since it lacks the games of the others.
bool is_finished(const Results& results);

// Whether a Swiss or knockout stage has ever had a game. Another field would undo its pairings.
bool is_field_closed(const Results& results);

}  // namespace arena::store
