// Computes the standings and other figures from a results file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/contest/certainty.hpp"
#include "engine/store/results.hpp"

namespace arena::store {

// The position of a game in its contest. All three count from 1.
struct GamePlace {
  std::int64_t game = 0;
  int stage = 0;
  int round = 0;
};

using RoundVisitor = std::function<void(const contest::Round& round)>;
using GameVisitor = std::function<void(const GamePlace& place, StoredGame& game)>;

// Visits the games in the order of the digest. Stops after the first round that lacks a game, as a
// shard's round does, and then returns false. `before_round` is called before a round's games are
// read, so it may add them. Either visitor may be empty.
bool for_each_game(const Results& results, bool with_moves, const GameVisitor& visit,
                   const RoundVisitor& before_round = {});

struct Standing : contest::Place, contest::Certainty {
  std::string name;
};

struct Summary {
  Setup setup;
  std::vector<contest::StageResult> stages{};  // those that have begun
  std::vector<Standing> standings{};
  // The tally of each entrant against each opponent, among the first `max_in_cross_table` only.
  std::map<std::array<contest::EntrantId, 2>, contest::Tally> leaders{};
  std::vector<Finding> first_forfeits{};    // of each entrant that had any
  std::vector<Finding> nondeterministic{};  // bots that were admitted in spite of it
  contest::WinShare first_seat{};
  std::int64_t games = 0;
  std::int64_t missing = 0;          // in the round that is under way
  std::int64_t timeouts = 0;         // games with a timeout, which depends on the machine
  std::int64_t pairs = 0;            // that have met
  std::int64_t repeating_pairs = 0;  // see contest::PairEvidence
  std::string digest{};
  bool rates_scores = false;  // ratings are mean scores per game, and not Elo

  // Returns true if a higher rating always means a better rank.
  bool ranks_by_rating() const {
    return setup.stages.size() == 1 && !pairs_by_results(setup.stages[0].format);
  }

  bool is_reproducible() const {
    return nondeterministic.empty() && timeouts == 0 && setup.timed().empty();
  }
};

constexpr std::size_t max_in_cross_table = 12;

using MatchFilter = std::function<bool(const contest::Round& round, const contest::Match& match)>;

// `before_round` works as in `for_each_game`. A match that is not `shown` counts as not played yet.
Summary summarise(const Results& results, const RoundVisitor& before_round = {},
                  const MatchFilter& shown = {});

// Returns true if a Swiss or knockout stage has ever had a game, so that no entrant can be added.
bool is_field_closed(const Results& results);

}  // namespace arena::store
