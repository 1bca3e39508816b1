#include "engine/contest/tournament.hpp"

#include <algorithm>
#include <map>

#include "engine/contest/tables.hpp"

namespace arena::contest {
namespace {

std::vector<Pair> all_pairs(std::span<const EntrantId> seeds) {
  std::vector<Pair> pairs;
  for (std::size_t one = 0; one < seeds.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      pairs.push_back(pair_of(seeds[one], seeds[other]));
    }
  }
  return pairs;
}

std::vector<Pair> pairs_with_house(std::span<const EntrantId> seeds, const Field& field) {
  std::vector<Pair> pairs;
  for (const auto opponent : field.house) {
    for (const auto entrant : seeds) pairs.push_back(pair_of(entrant, opponent));
  }
  return pairs;
}

// In a gauntlet, one house bot takes all the other seats.
std::vector<Table> all_tables(const Stage& stage, std::span<const EntrantId> seeds,
                              const Field& field) {
  const auto games = field.is_match ? stage.games : games_per_table(stage.games, field.seats);
  std::vector<Table> tables;
  if (stage.format == Format::gauntlet) {
    for (const auto opponent : field.house) {
      for (const auto entrant : seeds) {
        auto& members = tables.emplace_back(Table{{entrant}, games}).entrants;
        while (members.size() < field.seats) members.push_back(opponent);
      }
    }
    return tables;
  }
  std::vector<std::uint64_t> lots;
  if (std::ranges::count(field.roles, Role::upload) > 0) {
    for (const auto entrant : seeds) lots.push_back(field.lots.at(entrant));
  }
  for (const auto& places : lots.empty()
                                ? balanced_tables(static_cast<int>(seeds.size()), field.seats)
                                : lasting_tables(lots, field.seats)) {
    auto& members = tables.emplace_back(Table{{}, games}).entrants;
    for (const auto place : places) members.push_back(seeds[place]);
  }
  return tables;
}

RoundResult play_fixed_round(Rounds& rounds, const Stage& stage,
                             const std::vector<EntrantId>& seeds, const Field& field) {
  if (field.seats > 2) return rounds.play(0, all_tables(stage, seeds, field));
  return rounds.play(
      0, stage.format == Format::gauntlet ? pairs_with_house(seeds, field) : all_pairs(seeds),
      stage.games, std::span(seeds).first(stage.self_play ? seeds.size() : 0));
}

StageResult play_stage(Rounds& rounds, const Stage& stage, std::vector<EntrantId> seeds,
                       const Field& field) {
  if (stage.best > 0 && stage.best < std::ssize(seeds)) seeds.resize(stage.best);
  const bool in_pairs = field.seats == 2;
  if (stage.format == Format::swiss)
    return (in_pairs ? play_swiss : play_swiss_in_groups)(rounds, stage, seeds);
  if (stage.format == Format::knockout)
    return (in_pairs ? play_knockout : play_knockout_in_groups)(rounds, stage, seeds);
  const auto played = play_fixed_round(rounds, stage, seeds, field);
  StageResult result{.places = {}, .finished = played.finished};
  for (const auto entrant : seeds) result.places.push_back({entrant, 0, played.tallies[entrant]});
  rank(result.places, rounds.ranking(), field.seats);
  return result;
}

}  // namespace

std::vector<StageResult> run_tournament(std::span<const Stage> stages, const Field& field,
                                        Ranking ranking, const RoundSource& source) {
  Rounds rounds(field, ranking, source);
  std::vector<StageResult> results;
  auto seeds = field.seeds;
  for (const auto& stage : stages) {
    rounds.begin_stage(static_cast<int>(results.size()));
    results.push_back(play_stage(rounds, stage, std::exchange(seeds, {}), field));
    if (!results.back().finished) break;
    for (const auto& place : results.back().places) seeds.push_back(place.entrant);
  }
  return results;
}

Round first_round(std::span<const Stage> stages, const Field& field) {
  Round first;
  // No game is reported as played, so the tournament stops after this round.
  run_tournament(stages.first(1), field, Ranking::by_wins,
                 [&](const Round& round, const GameCounter& /*count*/) { first = round; });
  return first;
}

std::vector<Place> final_places(std::span<const StageResult> stages,
                                const std::vector<bool>& listed) {
  std::vector<Place> places;
  std::map<EntrantId, std::size_t> placed;
  for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
    int last_rank = 0;  // in this stage
    for (auto place : stage->places) {
      if (!listed[place.entrant]) continue;
      if (const auto [known, is_new] = placed.emplace(place.entrant, places.size()); !is_new) {
        places[known->second].tally.add(place.tally);
        continue;
      }
      const bool level = std::exchange(last_rank, place.rank) == place.rank;
      place.rank = level ? places.back().rank : static_cast<int>(places.size() + 1);
      places.push_back(place);
    }
  }
  std::ranges::sort(places, {},
                    [](const Place& place) { return std::pair(place.rank, place.entrant); });
  return places;
}

}  // namespace arena::contest
