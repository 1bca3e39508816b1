// The Swiss and the knockout for games of more than two seats. In each round, the entrants are put
// into groups of a table's size or a little more, and each group is ranked by its own games.
#include <algorithm>
#include <map>

#include "engine/contest/rounds.hpp"
#include "engine/contest/tables.hpp"

namespace arena::contest {
namespace {

// Indices into a stage's seeds, the best seed first.
using Group = std::vector<std::size_t>;

// Plays a round, and returns a pairing for each group. If all games are there, its sides are sorted
// by their results, and then by their seeds.
std::vector<Pairing> play_groups(Rounds& rounds, const Stage& stage, int round,
                                 std::span<const Group> groups, std::span<const EntrantId> seeds,
                                 StageResult& result) {
  const int seats = rounds.seats();
  std::vector<Table> tables;
  for (const auto& group : groups) {
    const auto own = tables_of_group(static_cast<int>(group.size()), seats);
    // At several tables, an entrant has as many places as there are seats.
    const auto games = games_per_table(stage.games, seats) / (own.size() > 1 ? seats : 1);
    for (const auto& places : own) {
      auto& table = tables.emplace_back(Table{{}, games_per_table(games, seats)});
      for (const auto place : places) table.entrants.push_back(seeds[group[place]]);
    }
  }
  const auto played = rounds.play(round, tables);
  result.finished = played.finished;
  std::vector<Pairing> pairings;
  for (const auto& group : groups) {
    auto& pairing = pairings.emplace_back();
    for (const auto seed : group)
      pairing.sides.push_back(
          {seeds[seed], static_cast<int>(seed + 1), played.tallies[seeds[seed]]});
    if (!played.finished) continue;
    std::ranges::stable_sort(pairing.sides, std::greater(), [&](const Pairing::Side& side) {
      return side.tally.merit(rounds.ranking());
    });
    pairing.winner = 0;
  }
  return pairings;
}

// Fills the groups from the top. Each takes, from the next few entrants, those that its members
// have met least. The lowest groups take those that are left over.
std::vector<Group> swiss_groups(Group waiting, std::size_t seats, const PairTable<char>& met) {
  std::vector<Group> groups(std::max<std::size_t>(waiting.size() / seats, 1));
  for (std::size_t index = 0; index < groups.size(); ++index) {
    auto& group = groups[index];
    const auto size = waiting.size() / (groups.size() - index);
    const auto meetings = [&](std::size_t seed) {
      return std::ranges::count_if(group, [&](std::size_t member) {
        return met[pair_of(static_cast<EntrantId>(seed), static_cast<EntrantId>(member))] != 0;
      });
    };
    while (group.size() < size) {
      const auto near = std::span(waiting).first(std::min(waiting.size(), 2 * seats));
      group.push_back(std::ranges::min(near, {}, meetings));
      std::erase(waiting, group.back());
    }
    std::ranges::sort(group);
  }
  return groups;
}

// An entrant gets a point for each other member that it is ahead of, and half for being level. The
// points of a larger or smaller group are scaled to those of one table.
void award_points(Pairing& group, std::vector<Place>& by_seed, const Rounds& rounds) {
  const auto others = std::ssize(group.sides) - 1;
  for (const auto& side : group.sides) {
    const auto merit = side.tally.merit(rounds.ranking());
    std::int64_t halves = 0;
    for (const auto& other : group.sides) {
      const auto theirs = other.tally.merit(rounds.ranking());
      if (&other == &side) continue;
      halves += (merit > theirs ? 1 : 0) + (merit >= theirs ? 1 : 0);
      if (&side == group.sides.data() && merit == theirs) group.winner.reset();
    }
    by_seed[side.seed - 1].half_points +=
        static_cast<int>((halves * (rounds.seats() - 1) + others / 2) / others);
  }
}

std::vector<Place> ranked_swiss(std::vector<Place> places, const StageResult& result,
                                const Rounds& rounds) {
  for (const auto& groups : result.swiss_rounds) {
    for (const auto& group : groups) {
      int sum = 0;
      for (const auto& side : group.sides) sum += places[side.seed - 1].half_points;
      for (const auto& side : group.sides) {
        auto& place = places[side.seed - 1];
        place.opponents_half_points += (sum - place.half_points) * (rounds.seats() - 1) /
                                       static_cast<int>(group.sides.size() - 1);
      }
    }
  }
  rank(places, rounds.ranking(), rounds.seats());
  return places;
}

// Deals the seeds out forwards and backwards, so that the groups are about equally strong.
std::vector<Group> knockout_groups(const Group& seeds, std::size_t count) {
  std::vector<Group> groups(count);
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    const auto place = index % count;
    groups[index / count % 2 == 0 ? place : count - 1 - place].push_back(seeds[index]);
  }
  return groups;
}

std::vector<Place> places_by_seed(std::span<const EntrantId> seeds) {
  std::vector<Place> places;
  for (const auto entrant : seeds) places.push_back({entrant, 1});
  return places;
}

}  // namespace

StageResult play_swiss_in_groups(Rounds& rounds, const Stage& stage,
                                 std::span<const EntrantId> seeds) {
  auto by_seed = places_by_seed(seeds);
  std::map<EntrantId, std::size_t> seed_of;
  for (std::size_t seed = 0; seed < seeds.size(); ++seed) seed_of[seeds[seed]] = seed;
  PairTable<char> met(seeds.size());
  StageResult result{by_seed};
  const int count = swiss_round_count(stage, std::ssize(seeds));
  for (int round = 0; round < count && result.finished; ++round) {
    Group order;
    for (const auto& place : result.places) order.push_back(seed_of.at(place.entrant));
    const auto groups = swiss_groups(order, rounds.seats(), met);
    auto pairings = play_groups(rounds, stage, round, groups, seeds, result);
    for (auto& pairing : pairings) {
      for (const auto& side : pairing.sides) {
        by_seed[side.seed - 1].tally.add(side.tally);
        for (const auto& other : pairing.sides) met[pair_of(side.seed - 1, other.seed - 1)] = 1;
      }
      if (result.finished) award_points(pairing, by_seed, rounds);
    }
    result.swiss_rounds.push_back(std::move(pairings));
    result.places = ranked_swiss(by_seed, result, rounds);
  }
  return result;
}

// Entrants that went out in the same round share a rank. The final's results give its ranks.
StageResult play_knockout_in_groups(Rounds& rounds, const Stage& stage,
                                    std::span<const EntrantId> seeds) {
  StageResult result{places_by_seed(seeds)};
  Group still_in(seeds.size());
  for (std::size_t seed = 0; seed < seeds.size(); ++seed) still_in[seed] = seed;
  for (const auto [groups, going_on] : knockout_rounds(std::ssize(seeds), rounds.seats())) {
    auto pairings =
        play_groups(rounds, stage, static_cast<int>(result.bracket.size()),
                    knockout_groups(std::exchange(still_in, {}), groups), seeds, result);
    for (auto& pairing : pairings) {
      if (result.finished) pairing.going_on = going_on;
      for (int index = 0; index < std::ssize(pairing.sides); ++index) {
        const auto& side = pairing.sides[index];
        auto& place = result.places[side.seed - 1];
        place.tally.add(side.tally);
        if (index < going_on) {
          still_in.push_back(side.seed - 1);
        } else if (result.finished) {
          place.rank = going_on == 1 ? index + 1 : groups * going_on + 1;
        }
      }
    }
    result.bracket.push_back(std::move(pairings));
    if (!result.finished) break;
    std::ranges::sort(still_in);
  }
  std::ranges::stable_sort(result.places, {}, &Place::rank);
  return result;
}

}  // namespace arena::contest
