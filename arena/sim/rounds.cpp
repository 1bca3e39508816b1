#include "sim/rounds.hpp"

#include <algorithm>

namespace arena::sim {

void RoundStatistics::add(const RoundStatistics& other) {
  for (const auto kind : {&RoundStatistics::won, &RoundStatistics::drawn, &RoundStatistics::lost}) {
    Kind& mine = this->*kind;
    mine.count += (other.*kind).count;
    mine.longest_streak = std::max(mine.longest_streak, (other.*kind).longest_streak);
  }
  moves.resize(std::max(moves.size(), other.moves.size()));
  for (std::size_t move = 0; move < other.moves.size(); ++move) moves[move] += other.moves[move];
}

RoundCounter::RoundCounter(std::int32_t move_count) {
  for (auto& counts : moves_) counts.resize(move_count);
}

void RoundCounter::count(const BySeat<Move>& moves, const BySeat<Score>& scores) {
  for (int seat = 0; seat < seat_count; ++seat) {
    if (moves[seat] != ARENA_NO_MOVE) ++moves_[seat][moves[seat]];
  }
  const Score lead = scores[0] - scores[1];
  const int kind = 1 + static_cast<int>(lead > lead_) - static_cast<int>(lead < lead_);
  streak_ = kind == last_kind_ ? streak_ + 1 : 1;
  ++kinds_[kind].count;
  kinds_[kind].longest_streak = std::max(kinds_[kind].longest_streak, streak_);
  last_kind_ = kind;
  lead_ = lead;
}

BySeat<RoundStatistics> RoundCounter::close() {
  return {RoundStatistics{kinds_[2], kinds_[1], kinds_[0], std::move(moves_[0])},
          RoundStatistics{kinds_[0], kinds_[1], kinds_[2], std::move(moves_[1])}};
}

}  // namespace arena::sim
