// Statistics for games of rounds between two seats.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/sim/player.hpp"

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
  std::vector<std::int64_t> moves;  // how often each move took effect

  std::int64_t total() const { return won.count + drawn.count + lost.count; }
  void add(const RoundStatistics& other);
};

// Each round adds one bit to two words, and the streaks are counted when the words are full. This
// avoids a branch on who won the round, which the processor cannot predict.
class RoundCounter {
 public:
  explicit RoundCounter(std::int32_t move_count) : moves_(move_count + 1) {}

  // `lead` is how far seat 0 is ahead after this round.
  void count(MovePair moves, Score lead) {
    auto* const by_move = moves_.data() - ARENA_NO_MOVE;
    ++by_move[moves[0]][0];
    ++by_move[moves[1]][1];
    const Score before = std::exchange(lead_, lead);
    lost_ = 2 * lost_ + static_cast<std::uint64_t>(lead < before);
    won_ = 2 * won_ + static_cast<std::uint64_t>(lead > before);
    if (won_ >> 63 != 0) [[unlikely]]
      count_bits();
  }
  BySeat<RoundStatistics> close();

 private:
  struct Tally {
    RoundStatistics::Kind kind;
    std::int64_t streak = 0;  // up to the last round that is counted

    void add(std::uint64_t bits, int rounds);
  };

  void count_bits();

  Score lead_ = 0;
  // The rounds that seat 0 lost and won since `count_bits`. The lowest bit is the latest round.
  std::uint64_t lost_ = 0;
  std::uint64_t won_ = 1;                           // its highest 1 marks how many rounds there are
  std::vector<std::array<std::int64_t, 2>> moves_;  // counts by move, starting with ARENA_NO_MOVE
  std::array<Tally, 3> tallies_;                    // lost, drawn and won
};

}  // namespace arena::sim
