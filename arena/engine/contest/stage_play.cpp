#include "engine/contest/stage_play.hpp"

#include <algorithm>

namespace arena::contest {

std::vector<Match> Rounds::matches_of(std::span<const Pair> pairs, std::uint32_t games) {
  const bool balances = deals_ == Deals::shared && games % 2 == 1;
  const auto starters = balances ? odd_games_.starters(pairs) : std::vector<EntrantId>();
  std::vector<Match> matches;
  matches.reserve(pairs.size());
  for (const auto pair : pairs) {
    auto& next = next_numbers_[pair];
    if (deals_ == Deals::shared) next = std::max(next + next % 2, stage_ * numbers_a_stage);
    matches.push_back(match_of(pair, next, games, balances ? starters[matches.size()] : pair[0]));
    next = matches.back().end;
  }
  return matches;
}

bool Rounds::play(int number, std::vector<Pair> pairs, std::int64_t games, const Count& count) {
  std::ranges::sort(pairs);
  const auto tallies =
      settle_({stage_, number, matches_of(pairs, static_cast<std::uint32_t>(games))});
  bool whole = true;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const auto& sides = tallies.at(index);
    whole = whole && sides[0].games() == games;
    for (const int member : {0, 1}) count(pairs[index][member], sides[member], sides[1 - member]);
  }
  return whole;
}

}  // namespace arena::contest
