#include "contest/standings.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace arena::contest {

Ranking ranking_of(const arena_game& game) {
  return game.ranking == ARENA_RANK_BY_WINS ? Ranking::by_wins : Ranking::by_score;
}

void Tally::add(sim::Result result, sim::Score game_score, bool forfeited) {
  wins += result == sim::Result::win ? 1 : 0;
  draws += result == sim::Result::draw ? 1 : 0;
  losses += result == sim::Result::loss ? 1 : 0;
  forfeits += forfeited ? 1 : 0;
  if (__builtin_add_overflow(score, game_score, &score)) {
    throw MachineError("the game's scores add up to more than 64 bits hold. Make them smaller.");
  }
}

std::vector<Standing> rank(const std::map<std::string, Tally>& tallies, Ranking ranking) {
  const auto merit = [&](const Standing& entrant) {
    const auto& tally = entrant.tally;
    return ranking == Ranking::by_wins ? 2 * tally.wins + tally.draws : tally.score;
  };
  std::vector<Standing> standings;
  standings.reserve(tallies.size());
  for (const auto& [name, tally] : tallies) standings.push_back({0, name, tally});
  std::ranges::stable_sort(standings, std::greater(), merit);
  for (std::size_t place = 0; place < standings.size(); ++place) {
    const bool tied = place > 0 && merit(standings[place]) == merit(standings[place - 1]);
    standings[place].rank = tied ? standings[place - 1].rank : static_cast<int>(place + 1);
  }
  return standings;
}

}  // namespace arena::contest
