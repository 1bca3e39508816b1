#pragma once

#include <map>
#include <set>

#include "engine/runner/replay.hpp"
#include "views/json.hpp"

namespace arena::views {

// How one entrant played: in a game, a match or a contest.
struct PlayStats {
  contest::Tally tally;                     // is set by the caller; `add` does not change it
  double seconds = 0;                       // CPU time; see referee::PlayedGame
  sim::RoundStatistics rounds;              // its own counts of moves are empty
  std::map<sim::Move, std::int64_t> moves;  // how often each move took effect

  void add(const PlayStats& more);
  // Returns the PackedStats of web/types.js. Adds the moves that it mentions to `named`.
  Json json(std::set<sim::Move>& named) const;
};

using StatsVisitor = std::function<void(const store::GamePlace&, const store::StoredGame&,
                                        const sim::BySeat<PlayStats>&)>;

// Visits the games in order, and replays them on all cores. Rounds and moves are counted only with
// a replayer, and in games that have their moves. Orders are not counted.
void for_each_game_stats(const store::Results& results, const runner::Replayer* replayer,
                         const StatsVisitor& visit);

}  // namespace arena::views
