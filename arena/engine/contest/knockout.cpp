#include <algorithm>
#include <map>

#include "engine/contest/stage_play.hpp"

namespace arena::contest {
namespace {

// The first round, from the top of the bracket: 1-8, 4-5, 2-7, 3-6. A seed that nobody has is a
// bye.
std::vector<Tie> first_ties(std::span<const EntrantId> seeds) {
  std::vector<int> lines = {1, 2};
  while (lines.size() < seeds.size()) {
    const auto sum = static_cast<int>(2 * lines.size() + 1);
    for (const int seed : std::exchange(lines, {})) lines.insert(lines.end(), {seed, sum - seed});
  }
  std::vector<Tie> ties(lines.size() / 2);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const int seed = lines[line];
    if (seed <= std::ssize(seeds)) ties[line / 2].sides.push_back({seeds[seed - 1], seed});
  }
  return ties;
}

std::vector<Tie> next_ties(const std::vector<Tie>& decided) {
  std::vector<Tie> ties(decided.size() / 2);
  for (std::size_t index = 0; index < 2 * ties.size(); ++index) {
    const auto& winner = decided[index].sides[decided[index].winner.value()];
    auto& sides = ties[index / 2].sides;
    sides.push_back({winner.entrant, winner.seed});
    std::ranges::sort(sides, {}, &Tie::Side::seed);
  }
  return ties;
}

// Plays the ties that have no winner. False if a game is missing.
bool play_open_ties(Rounds& rounds, int round, std::int64_t games, std::vector<Tie>& ties) {
  std::vector<Pair> pairs;
  std::map<EntrantId, Tally*> tallies;
  for (auto& tie : ties) {
    if (tie.winner) continue;
    pairs.push_back(pair_of(tie.sides[0].entrant, tie.sides[1].entrant));
    for (auto& side : tie.sides) tallies[side.entrant] = &side.tally;
  }
  return pairs.empty() ||
         rounds.play(round, pairs, games,
                     [&](EntrantId entrant, const Tally& own, const Tally& /*opponents*/) {
                       tallies.at(entrant)->add(own);
                     });
}

bool decide(Rounds& rounds, int round, std::int64_t games, std::vector<Tie>& ties) {
  for (auto& tie : ties) {
    if (tie.sides.size() == 1) tie.winner = 0;
  }
  for (int tiebreak = 0; tiebreak <= most_tiebreaks; ++tiebreak) {
    if (!play_open_ties(rounds, round, tiebreak == 0 ? games : 2, ties)) return false;
    for (auto& tie : ties) {
      if (tie.winner) continue;
      tie.tiebreaks = tiebreak;
      const auto upper = tie.sides[0].tally.merit(rounds.ranking());
      const auto lower = tie.sides[1].tally.merit(rounds.ranking());
      if (upper != lower || tiebreak == most_tiebreaks) tie.winner = upper >= lower ? 0 : 1;
    }
  }
  return true;
}

// Those that went out in one round share a rank, and so do those still in.
std::vector<Place> places_in(const std::vector<std::vector<Tie>>& bracket,
                             std::span<const EntrantId> seeds) {
  std::vector<Place> places;
  for (const auto entrant : seeds) places.push_back({entrant, 1});
  for (const auto& ties : bracket) {
    for (const auto& tie : ties) {
      for (std::size_t side = 0; side < tie.sides.size(); ++side) {
        auto& place = places[tie.sides[side].seed - 1];
        place.tally.add(tie.sides[side].tally);
        if (tie.winner && *tie.winner != side) place.rank = static_cast<int>(ties.size() + 1);
      }
    }
  }
  std::ranges::stable_sort(places, {}, &Place::rank);
  return places;
}

}  // namespace

StageResult play_knockout(Rounds& rounds, const Stage& stage, std::span<const EntrantId> seeds) {
  StageResult result;
  auto ties = seeds.size() < 2 ? std::vector<Tie>() : first_ties(seeds);
  for (int round = 0; !ties.empty(); ++round) {
    result.finished = decide(rounds, round, stage.games, ties);
    result.bracket.push_back(ties);
    ties = result.finished ? next_ties(ties) : std::vector<Tie>();
  }
  result.places = places_in(result.bracket, seeds);
  return result;
}

}  // namespace arena::contest
