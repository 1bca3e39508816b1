#include "engine/contest/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/error.hpp"
#include "base/words.hpp"

namespace arena::contest {
namespace {

std::int64_t max_games_of(const Stage& stage, std::int64_t entrants, std::int64_t house) {
  switch (stage.format) {
    case Format::round_robin:
      return entrants * (entrants - 1) / 2 * stage.games;
    case Format::knockout:
      return (entrants - 1) * (stage.games + 2 * max_tiebreaks);
    case Format::swiss:
      return entrants / 2 * swiss_round_count(stage, entrants) * stage.games;
    case Format::gauntlet:
      break;
  }
  return entrants * house * stage.games;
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

void check_size(std::span<const Stage> stages, std::int64_t entrants, std::int64_t house) {
  if (entrants > max_entrants) {
    throw InputError(fmt::format("there are {}, and the limit is {}. Split the contest.",
                                 counted(entrants, "entrant"), grouped(max_entrants)));
  }
  std::int64_t games = 0;
  const auto sizes = stage_sizes(stages, entrants, house);
  for (std::size_t index = 0; index < stages.size(); ++index) {
    games += max_games_of(stages[index], sizes[index], house);
  }
  if (games > max_games) {
    throw InputError(fmt::format("that makes {}, and the limit is {}. Lower --games.",
                                 counted(games, "game"), grouped(max_games)));
  }
}

}  // namespace arena::contest
