#include "contest/stage_play.hpp"

#include <algorithm>

namespace arena::contest {

bool Rounds::play(int number, std::vector<Pair> pairs, std::int64_t games, const Count& count) {
  std::ranges::sort(pairs);
  Round round{stage_, number, {}};
  round.matches.reserve(pairs.size());
  for (const auto pair : pairs) {
    const auto begin = games_so_far_[pair];
    games_so_far_[pair] += static_cast<std::uint32_t>(games);
    round.matches.push_back({pair, begin, games_so_far_[pair]});
  }
  const auto tallies = settle_(round);
  bool whole = true;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const auto& sides = tallies.at(index);
    whole = whole && sides[0].games() == games;
    for (const int member : {0, 1}) count(pairs[index][member], sides[member], sides[1 - member]);
  }
  return whole;
}

}  // namespace arena::contest
