// Statistics for games of rounds.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/player.hpp"

namespace arena::sim {

// One player's rounds, in one game or many. A streak does not run from one game into the next.
struct RoundStatistics {
  struct Kind {
    std::int64_t count = 0;
    std::int64_t longest_streak = 0;
  };

  Kind won;
  Kind drawn;
  Kind lost;
  std::vector<std::int64_t> moves;  // how often each took effect

  std::int64_t total() const { return won.count + drawn.count + lost.count; }
  void add(const RoundStatistics& other);
};

class RoundCounter {
 public:
  explicit RoundCounter(std::int32_t move_count);

  // `scores` are the game's, after this round.
  void count(const BySeat<Move>& moves, const BySeat<Score>& scores);
  BySeat<RoundStatistics> close();

 private:
  std::array<RoundStatistics::Kind, 3> kinds_;  // lost, drawn and won, as seat 0 sees it
  BySeat<std::vector<std::int64_t>> moves_;
  Score lead_ = 0;
  int last_kind_ = -1;
  std::int64_t streak_ = 0;
};

}  // namespace arena::sim
