#pragma once

#include <map>
#include <set>

#include "engine/runner/replay.hpp"
#include "views/json.hpp"

namespace arena::views {

// How one entrant played: in a game, a match or a contest.
struct Conduct {
  contest::Tally tally;                     // taken from the lineup; `add` leaves it alone
  double seconds = 0;                       // see referee::PlayedGame
  sim::RoundStatistics rounds;              // without its moves
  std::map<sim::Move, std::int64_t> moves;  // those that took effect

  void add(const Conduct& more);
  // A PackedConduct of web/types.js. Its moves are added to `named`.
  Json json(std::set<sim::Move>& named) const;
};

using ConductVisitor =
    std::function<void(const store::GamePlace& place, const store::StoredGame& game,
                       const sim::BySeat<Conduct>& conduct)>;

// Visits the games in order, and replays them on all cores. Rounds and moves are counted only with
// a replayer, and in games that have their moves.
void for_each_conduct(const store::Results& results, const runner::Replayer* replayer,
                      const ConductVisitor& visit);

}  // namespace arena::views
