#include "engine/sim/rounds.hpp"

#include <algorithm>
#include <bit>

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

void RoundCounter::Tally::add(std::uint64_t bits, int rounds) {
  const int oldest = std::countl_one(bits << (64 - rounds));
  kind.count += std::popcount(bits);
  kind.longest_streak = std::max(kind.longest_streak, streak + oldest);
  streak = oldest == rounds ? streak + rounds : std::countr_one(bits);
  // Each pass shortens every run of ones by one.
  std::int64_t longest = 0;
  for (; bits != 0; bits &= bits >> 1) ++longest;
  kind.longest_streak = std::max(kind.longest_streak, longest);
}

void RoundCounter::count_bits() {
  const auto mark = std::bit_floor(won_);
  const int rounds = std::countr_zero(mark);
  if (rounds == 0) return;
  const auto won = std::exchange(won_, 1) - mark;
  const auto lost = std::exchange(lost_, 0);
  tallies_[0].add(lost, rounds);
  tallies_[1].add(mark - 1 - won - lost, rounds);
  tallies_[2].add(won, rounds);
}

BySeat<RoundStatistics> RoundCounter::close() {
  count_bits();
  const auto& [lost, drawn, won] = tallies_;
  BySeat<RoundStatistics> statistics = {RoundStatistics{won.kind, drawn.kind, lost.kind, {}},
                                        RoundStatistics{lost.kind, drawn.kind, won.kind, {}}};
  for (const auto& counts : std::span(moves_).subspan(1)) {
    for (int seat = 0; seat < 2; ++seat) statistics[seat].moves.push_back(counts[seat]);
  }
  return statistics;
}

}  // namespace arena::sim
