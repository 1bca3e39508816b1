#include "engine/contest/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/error.hpp"
#include "base/words.hpp"
#include "engine/contest/tables.hpp"

namespace arena::contest {
namespace {

std::int64_t games_in_pairs(const Stage& stage, std::int64_t entrants, std::int64_t house) {
  switch (stage.format) {
    case Format::round_robin:
      return entrants * (entrants - 1) / 2 * stage.games;
    case Format::knockout:
      return std::max<std::int64_t>(entrants - 1, 0) * stage.games;
    case Format::swiss:
      return entrants / 2 * swiss_round_count(stage, entrants) * stage.games;
    case Format::gauntlet:
      break;
  }
  return entrants * house * stage.games;
}

std::int64_t games_at_tables(const Stage& stage, std::int64_t entrants, std::int64_t house,
                             int seats) {
  const auto games = games_per_table(stage.games, seats);
  const auto games_of_entrant = games_per_table(games / seats, seats);
  switch (stage.format) {
    case Format::round_robin:
      return balanced_table_count(entrants, seats) * games;
    case Format::knockout: {
      std::int64_t places = 0;
      for (const auto [groups, going_on] : knockout_rounds(entrants, seats))
        places += std::exchange(entrants, std::int64_t{groups} * going_on);
      return places * games_of_entrant;
    }
    case Format::swiss:
      return swiss_round_count(stage, entrants) * entrants * games_of_entrant;
    case Format::gauntlet:
      break;
  }
  return entrants * house * games;
}

}  // namespace

const std::vector<std::string>& format_names() {
  static const std::vector<std::string> names = {"round-robin", "knockout", "swiss", "gauntlet"};
  return names;
}

bool has_gauntlet(std::span<const Stage> stages) {
  return std::ranges::count(stages, Format::gauntlet, &Stage::format) > 0;
}

Match match_of(Pair pair, std::uint32_t begin, std::uint32_t games, EntrantId starter) {
  const bool second_starts_more = games % 2 == 1 && starter == pair[1];
  return {pair, begin, begin + games + (second_starts_more ? 1 : 0), second_starts_more};
}

Round only_chosen(const Round& round, const ChosenGames& chosen) {
  Round kept{round.stage, round.number, {}};
  for (const auto& match : round.matches) {
    for (const auto& part :
         std::ranges::equal_range(chosen, match.entrants, {}, &MatchPart::entrants)) {
      if (part.from < match.games())
        kept.matches.push_back(match.part(part.from, std::min(part.to, match.games())));
    }
  }
  return kept;
}

std::vector<Slot> slots_of(const Match& match) { return slots_of_round({.matches = {match}}); }

std::vector<Slot> slots_of_round(const Round& round) {
  std::size_t games = 0;
  for (const auto& match : round.matches) games += match.games();
  std::vector<Slot> slots;
  slots.reserve(games);
  for (const auto& match : round.matches) {
    for (std::uint32_t index = 0; index < match.games(); ++index) {
      slots.push_back({match.entrants, match.number_of(index)});
    }
  }
  return slots;
}

int swiss_round_count(const Stage& stage, std::int64_t entrants) {
  if (entrants < 2) return 0;
  const auto to_find_a_winner = std::bit_width(static_cast<std::uint64_t>(entrants - 1));
  const auto wanted =
      stage.swiss_rounds > 0 ? stage.swiss_rounds : static_cast<std::int64_t>(to_find_a_winner);
  return static_cast<int>(std::min(wanted, entrants + entrants % 2 - 1));
}

// The better half of each group goes on, until one table is left.
std::vector<KnockoutRound> knockout_rounds(std::int64_t entrants, int seats) {
  std::vector<KnockoutRound> rounds;
  while (entrants > seats) {
    const auto groups = static_cast<int>(entrants / seats);
    rounds.push_back({groups, groups == 1 ? seats : (seats + 1) / 2});
    entrants = std::int64_t{groups} * rounds.back().going_on;
  }
  if (entrants > 1) rounds.emplace_back();
  return rounds;
}

std::vector<std::int64_t> stage_sizes(std::span<const Stage> stages, std::int64_t entrants,
                                      std::int64_t house) {
  std::vector<std::int64_t> sizes;
  entrants -= house;
  for (const auto& stage : stages) {
    if (stage.best > 0) entrants = std::min(entrants, stage.best);
    sizes.push_back(entrants);
  }
  return sizes;
}

std::int64_t usual_game_count(std::span<const Stage> stages, std::int64_t entrants,
                              std::int64_t house, int seats) {
  std::int64_t games = 0;
  const auto sizes = stage_sizes(stages, entrants, house);
  for (std::size_t index = 0; index < stages.size(); ++index) {
    games += seats == 2 ? games_in_pairs(stages[index], sizes[index], house)
                        : games_at_tables(stages[index], sizes[index], house, seats);
    if (stages[index].self_play) games += sizes[index] * stages[index].games;
  }
  return games;
}

void check_size(std::span<const Stage> stages, std::int64_t entrants, std::int64_t house,
                int seats) {
  if (entrants > max_entrants) {
    throw InputError(fmt::format("there are {}, and the limit is {}. Split the contest.",
                                 counted(entrants, "entrant"), grouped(max_entrants)));
  }
  auto games = usual_game_count(stages, entrants, house, seats);
  const auto sizes = stage_sizes(stages, entrants, house);
  for (std::size_t index = 0; seats == 2 && index < stages.size(); ++index) {
    if (stages[index].format == Format::knockout) games += (sizes[index] - 1) * 2 * max_tiebreaks;
  }
  if (games > max_games) {
    throw InputError(fmt::format("that makes {}, and the limit is {}. Lower --games.",
                                 counted(games, "game"), grouped(max_games)));
  }
}

}  // namespace arena::contest
