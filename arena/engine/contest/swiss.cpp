// An odd field gets a dummy entrant, and whoever meets it has the bye. So avoiding rematches also
// avoids a second bye.
#include <algorithm>
#include <map>
#include <stdexcept>

#include "engine/contest/rounds.hpp"

namespace arena::contest {
namespace {

// An index into the seeds. The pairing functions below work with these, and not with entrants.
using SeedIndex = std::uint32_t;
using Met = PairTable<char>;

// Two entrants that are left over have already met. They swap partners with the lowest pair that
// allows it. If there are at most half as many rounds as entrants, such a pair exists: the two have
// more opponents left between them than there are entrants in pairs.
void trade_partners(std::vector<Pair>& pairs, SeedIndex one, SeedIndex other, const Met& met) {
  for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
    for (const int member : {0, 1}) {
      const Pair ones = pair_of(one, (*pair)[member]);
      const Pair others = pair_of(other, (*pair)[1 - member]);
      if (met[ones] != 0 || met[others] != 0) continue;
      *pair = ones;
      pairs.push_back(others);
      return;
    }
  }
  throw std::logic_error("a Swiss round has no pairing");
}

// The bye goes to the lowest entrant that has had none. Then each entrant, from the top, is paired
// with the next one that it has not met.
std::vector<Pair> pair_from_the_top(std::vector<SeedIndex> waiting, const Met& met) {
  std::vector<Pair> pairs;
  if (waiting.size() % 2 == 1) {
    const auto bye = static_cast<SeedIndex>(waiting.size());
    const auto lowest = std::find_if(waiting.rbegin(), waiting.rend(), [&](SeedIndex seed) {
      return met[{seed, bye}] == 0;
    });
    pairs.push_back({*lowest, bye});
    waiting.erase(std::next(lowest).base());
  }
  std::vector<SeedIndex> left_over;
  while (!waiting.empty()) {
    const auto top = waiting.front();
    waiting.erase(waiting.begin());
    const auto next =
        std::ranges::find_if(waiting, [&](SeedIndex seed) { return met[pair_of(top, seed)] == 0; });
    if (next == waiting.end()) {
      left_over.push_back(top);
    } else {
      pairs.push_back(pair_of(top, *next));
      waiting.erase(next);
    }
  }
  for (std::size_t index = 0; index < left_over.size(); index += 2) {
    trade_partners(pairs, left_over[index], left_over[index + 1], met);
  }
  return pairs;
}

// With many rounds, free pairing could leave no way to finish. So the rounds are taken from a fixed
// round robin (the circle method). This picks the unplayed one whose opponents are closest in rank.
std::vector<Pair> pair_by_circle(const std::vector<SeedIndex>& order, const Met& met) {
  const auto last = static_cast<SeedIndex>(order.size() + order.size() % 2 - 1);
  std::vector<std::int64_t> place(last + 1, last);
  for (std::size_t index = 0; index < order.size(); ++index) {
    place[order[index]] = static_cast<std::int64_t>(index);
  }
  std::vector<Pair> closest;
  std::int64_t min_spread = INT64_MAX;
  for (SeedIndex turn = 0; turn < last; ++turn) {
    if (met[{turn, last}] != 0) continue;
    std::vector<Pair> pairs = {{turn, last}};
    for (SeedIndex step = 1; step <= last / 2; ++step) {
      pairs.push_back(pair_of((turn + step) % last, (turn + last - step) % last));
    }
    std::int64_t spread = 0;
    for (const auto& pair : pairs) spread += std::abs(place[pair[0]] - place[pair[1]]);
    if (spread >= min_spread) continue;
    min_spread = spread;
    closest = std::move(pairs);
  }
  return closest;
}

// Adds one round to the places, which are in the order of the seeds, and to the result.
void play_round(Rounds& rounds, const Stage& stage, const std::vector<Pair>& seed_pairs,
                std::vector<Place>& by_seed, StageResult& result) {
  const auto round = static_cast<int>(result.swiss_rounds.size());
  auto& pairings = result.swiss_rounds.emplace_back();
  std::vector<Pair> pairs;
  for (const auto& seed_pair : seed_pairs) {
    auto& sides = pairings.emplace_back().sides;
    for (const auto seed : seed_pair) {
      if (seed < by_seed.size())
        sides.push_back({by_seed[seed].entrant, static_cast<int>(seed + 1)});
    }
    if (sides.size() == 2) pairs.push_back(pair_of(sides[0].entrant, sides[1].entrant));
  }
  const auto played = rounds.play(round, pairs, stage.games);
  result.finished = played.finished;
  for (auto& pairing : pairings) {
    if (pairing.sides.size() == 1) {
      pairing.winner = 0;
      // A bye counts only at the end. Otherwise it would lead before the others have played.
      if (played.finished) by_seed[pairing.sides[0].seed - 1].half_points += 2;
      continue;
    }
    for (const std::size_t side : {0U, 1U}) {
      auto& place = by_seed[pairing.sides[side].seed - 1];
      const auto& own = pairing.sides[side].tally = played.tallies[place.entrant];
      place.tally.add(own);
      if (own.games() < stage.games) continue;
      const auto mine = own.merit(rounds.ranking());
      const auto theirs = played.tallies[pairing.sides[1 - side].entrant].merit(rounds.ranking());
      place.half_points += (mine >= theirs ? 1 : 0) + (mine > theirs ? 1 : 0);
      if (mine > theirs) pairing.winner = side;
    }
  }
}

// Takes the places in the order of the seeds, and returns them ranked.
std::vector<Place> ranked(std::vector<Place> places, const StageResult& result, Ranking ranking) {
  for (const auto& pairings : result.swiss_rounds) {
    for (const auto& pairing : pairings) {
      if (pairing.sides.size() == 1) continue;
      auto& one = places[pairing.sides[0].seed - 1];
      auto& other = places[pairing.sides[1].seed - 1];
      one.opponents_half_points += other.half_points;
      other.opponents_half_points += one.half_points;
    }
  }
  rank(places, ranking);
  return places;
}

}  // namespace

StageResult play_swiss(Rounds& rounds, const Stage& stage, std::span<const EntrantId> seeds) {
  std::vector<Place> by_seed;
  std::map<EntrantId, SeedIndex> seed_of;
  for (const auto entrant : seeds) {
    seed_of[entrant] = static_cast<SeedIndex>(by_seed.size());
    by_seed.push_back({entrant});
  }
  const int count = swiss_round_count(stage, std::ssize(seeds));
  const bool pairs_freely = count <= (std::ssize(seeds) + 1) / 2;
  Met met(seeds.size() + 1);
  StageResult result{ranked(by_seed, {}, rounds.ranking())};
  for (int round = 0; round < count && result.finished; ++round) {
    std::vector<SeedIndex> order;
    order.reserve(result.places.size());
    for (const auto& place : result.places) order.push_back(seed_of.at(place.entrant));
    const auto pairs = pairs_freely ? pair_from_the_top(order, met) : pair_by_circle(order, met);
    for (const auto& pair : pairs) met[pair] = 1;
    play_round(rounds, stage, pairs, by_seed, result);
    result.places = ranked(by_seed, result, rounds.ranking());
  }
  return result;
}

}  // namespace arena::contest
