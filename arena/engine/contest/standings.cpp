#include "engine/contest/standings.hpp"

#include <algorithm>
#include <tuple>

#include "base/error.hpp"

namespace arena::contest {

Ranking ranking_of(const arena_game& game) {
  return game.ranking == ARENA_RANK_BY_WINS ? Ranking::by_wins : Ranking::by_score;
}

void Tally::add(sim::Result result, sim::Score game_score, bool forfeited) {
  add({result == sim::Result::win ? 1 : 0, result == sim::Result::draw ? 1 : 0,
       result == sim::Result::loss ? 1 : 0, forfeited ? 1 : 0, game_score});
}

void Tally::add(const Tally& more) {
  wins += more.wins;
  draws += more.draws;
  losses += more.losses;
  forfeits += more.forfeits;
  if (__builtin_add_overflow(score, more.score, &score)) {
    throw MachineError("the game's scores add up to more than 64 bits hold. Make them smaller.");
  }
}

void rank(std::vector<Place>& places, Ranking ranking) {
  const auto measure = [&](const Place& place) {
    return std::tuple(place.half_points, place.opponents_half_points, place.tally.merit(ranking));
  };
  std::ranges::stable_sort(places, std::greater(), measure);
  for (std::size_t index = 0; index < places.size(); ++index) {
    const bool level = index > 0 && measure(places[index]) == measure(places[index - 1]);
    places[index].rank = level ? places[index - 1].rank : static_cast<int>(index + 1);
  }
}

}  // namespace arena::contest
