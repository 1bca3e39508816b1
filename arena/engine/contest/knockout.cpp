#include <algorithm>
#include <utility>

#include "engine/contest/rounds.hpp"

namespace arena::contest {
namespace {

// Returns the first round, from the top of the bracket: 1-8, 4-5, 2-7, 3-6. An entrant has a bye if
// nobody has its opponent's seed.
std::vector<Pairing> first_pairings(std::span<const EntrantId> seeds) {
  std::vector<int> lines = {1, 2};
  while (lines.size() < seeds.size()) {
    const auto sum = static_cast<int>(2 * lines.size() + 1);
    for (const int seed : std::exchange(lines, {})) lines.insert(lines.end(), {seed, sum - seed});
  }
  std::vector<Pairing> pairings(lines.size() / 2);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const int seed = lines[line];
    if (seed <= std::ssize(seeds)) pairings[line / 2].sides.push_back({seeds[seed - 1], seed});
  }
  return pairings;
}

std::vector<Pairing> next_pairings(const std::vector<Pairing>& decided) {
  std::vector<Pairing> pairings(decided.size() / 2);
  for (std::size_t index = 0; index < 2 * pairings.size(); ++index) {
    const auto& winner = decided[index].sides[decided[index].winner.value()];
    auto& sides = pairings[index / 2].sides;
    sides.push_back({winner.entrant, winner.seed});
    std::ranges::sort(sides, {}, &Pairing::Side::seed);
  }
  return pairings;
}

// Finds the winner of each pairing of a round. Returns false if a game is missing.
bool decide(Rounds& rounds, int round, std::int64_t games, std::vector<Pairing>& pairings) {
  for (int tiebreak = 0; tiebreak <= max_tiebreaks; ++tiebreak) {
    std::vector<Pair> pairs;
    for (auto& pairing : pairings) {
      if (pairing.sides.size() == 1) pairing.winner = 0;
      if (!pairing.winner)
        pairs.push_back(pair_of(pairing.sides[0].entrant, pairing.sides[1].entrant));
    }
    if (pairs.empty()) break;
    const auto played = rounds.play(round, pairs, tiebreak == 0 ? games : 2);
    for (auto& pairing : pairings) {
      for (auto& side : pairing.sides) side.tally.add(played.tallies[side.entrant]);
      if (pairing.winner || !played.finished) continue;
      pairing.tiebreaks = tiebreak;
      const auto upper = pairing.sides[0].tally.merit(rounds.ranking());
      const auto lower = pairing.sides[1].tally.merit(rounds.ranking());
      if (upper != lower || tiebreak == max_tiebreaks) pairing.winner = upper >= lower ? 0 : 1;
    }
    if (!played.finished) return false;
  }
  return true;
}

// Entrants that went out in the same round share a rank. So do those that are still in.
std::vector<Place> places_in(const std::vector<std::vector<Pairing>>& bracket,
                             std::span<const EntrantId> seeds) {
  std::vector<Place> places;
  for (const auto entrant : seeds) places.push_back({entrant, 1});
  for (const auto& pairings : bracket) {
    for (const auto& pairing : pairings) {
      for (std::size_t side = 0; side < pairing.sides.size(); ++side) {
        auto& place = places[pairing.sides[side].seed - 1];
        place.tally.add(pairing.sides[side].tally);
        if (pairing.winner && *pairing.winner != side)
          place.rank = static_cast<int>(pairings.size() + 1);
      }
    }
  }
  std::ranges::stable_sort(places, {}, &Place::rank);
  return places;
}

}  // namespace

StageResult play_knockout(Rounds& rounds, const Stage& stage, std::span<const EntrantId> seeds) {
  StageResult result;
  auto pairings = seeds.size() < 2 ? std::vector<Pairing>() : first_pairings(seeds);
  for (int round = 0; !pairings.empty(); ++round) {
    result.finished = decide(rounds, round, stage.games, pairings);
    result.bracket.push_back(pairings);
    pairings = result.finished ? next_pairings(pairings) : std::vector<Pairing>();
  }
  result.places = places_in(result.bracket, seeds);
  return result;
}

}  // namespace arena::contest
