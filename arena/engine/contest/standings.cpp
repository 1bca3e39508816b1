#include "engine/contest/standings.hpp"

#include <algorithm>
#include <tuple>

#include "base/error.hpp"

namespace arena::contest {
namespace {

Tally tally_with(sim::Result result, const sim::GameRecord& game, int seat) {
  return {result == sim::Result::win ? 1 : 0, result == sim::Result::draw ? 1 : 0,
          result == sim::Result::loss ? 1 : 0, game.faults[seat] ? 1 : 0, game.scores[seat]};
}

}  // namespace

Ranking ranking_of(const arena_game& game) {
  return game.ranking == ARENA_RANK_BY_WINS ? Ranking::by_wins : Ranking::by_score;
}

Tally tally_against(const sim::GameRecord& game, int seat, int other) {
  return tally_with(game.result_against(seat, other), game, seat);
}

Tally tally_of_game(const sim::GameRecord& game, int seat) {
  auto tally = tally_with(game.results[seat], game, seat);
  tally.half_wins = 0;
  for (int other = 0; other < game.seats(); ++other) {
    if (other != seat) tally.half_wins += tally_against(game, seat, other).half_wins;
  }
  return tally;
}

void Tally::add(const Tally& more) {
  wins += more.wins;
  draws += more.draws;
  losses += more.losses;
  forfeits += more.forfeits;
  half_wins += more.half_wins;
  if (__builtin_add_overflow(score, more.score, &score)) {
    throw MachineError("the game's scores add up to more than 64 bits hold. Make them smaller.");
  }
}

void rank(std::vector<Place>& places, Ranking ranking, int seats) {
  const auto measure = [&](const Place& place) {
    const auto merit = place.tally.merit(ranking);
    const auto games = std::max<std::int64_t>(place.tally.games(), 1);
    const double mean = seats > 2 ? static_cast<double>(merit) / static_cast<double>(games) : 0;
    return std::tuple(place.half_points, place.opponents_half_points, mean, seats > 2 ? 0 : merit);
  };
  std::ranges::stable_sort(places, std::greater(), measure);
  for (std::size_t index = 0; index < places.size(); ++index) {
    const bool level = index > 0 && measure(places[index]) == measure(places[index - 1]);
    places[index].rank = level ? places[index - 1].rank : static_cast<int>(index + 1);
  }
}

}  // namespace arena::contest
