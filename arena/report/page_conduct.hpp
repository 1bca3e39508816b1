#pragma once

#include <map>
#include <set>

#include "report/json_text.hpp"
#include "run/replay.hpp"

namespace arena::report {

// How one entrant played: in a game, a match or a contest.
struct Conduct {
  contest::Tally tally;
  double seconds = 0;                       // see referee::PlayedGame
  sim::RoundStatistics rounds;              // without its moves
  std::map<sim::Move, std::int64_t> moves;  // those that took effect

  void add(const Conduct& more);
  // A PackedConduct of web/types.js. Its moves are added to `named`.
  JsonText json(std::set<sim::Move>& named) const;
};

// Rounds and moves need a replayer, and a game that has its moves.
sim::BySeat<Conduct> conduct_in(const store::GamePlace& place, const store::StoredGame& game,
                                const run::Replayer* replayer);

}  // namespace arena::report
