#include "features/server/reveal_schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/contest/tables.hpp"
#include "views/standings.hpp"

namespace arena::server {
namespace {

using contest::Format;

// A round robin or a gauntlet is split into at most this many rounds, to keep the show short.
constexpr std::int64_t max_split_rounds = 8;

std::int64_t index_among(const std::vector<contest::EntrantId>& sorted,
                         contest::EntrantId entrant) {
  return std::ranges::lower_bound(sorted, entrant) - sorted.begin();
}

}  // namespace

RevealSchedule::RevealSchedule(const store::Setup& setup) {
  for (contest::EntrantId entrant = 0; entrant < setup.field.size(); ++entrant) {
    if (setup.field[entrant].house) house_.push_back(entrant);
  }
  const int seats = setup.game.seats;
  const auto sizes =
      contest::stage_sizes(setup.stages, std::ssize(setup.field), std::ssize(house_));
  for (const auto& stage : setup.stages) {
    const auto size = sizes[stages_.size()];
    StageRounds part{stage.format, std::ssize(rounds_)};
    if (stage.format == Format::gauntlet && size > 0) part.opponents = std::ssize(house_);
    if (stage.format == Format::round_robin && size > 1)
      part.opponents =
          seats == 2 ? size - 1 + size % 2 : contest::balanced_table_count(size, seats);
    part.rounds = std::min(part.opponents, max_split_rounds);
    if (stage.format == Format::swiss) part.rounds = contest::swiss_round_count(stage, size);
    std::vector<std::string> titles;
    if (stage.format == Format::knockout) titles = views::knockout_titles(size, seats);
    for (std::int64_t round = 0; round < part.rounds; ++round)
      titles.push_back(fmt::format("Round {} of {}", round + 1, part.rounds));
    for (std::size_t number = 0; number < titles.size(); ++number)
      rounds_.push_back({titles[number], stages_.size(), number});
    stages_.push_back(part);
  }
}

std::int64_t RevealSchedule::first_round_of(const contest::Round& round) const {
  return stages_.at(round.stage).first + round.number;
}

std::int64_t RevealSchedule::round_of(const contest::Round& round, const contest::Match& match) {
  auto& part = stages_.at(round.stage);
  if (pairs_by_results(part.format) || contest::Slot{match.entrants}.is_of_twins())
    return first_round_of(round);
  const auto round_against = [&](std::int64_t opponent) {
    return part.first + opponent * part.rounds / part.opponents;
  };
  if (part.format == Format::gauntlet) {
    const bool house_is_first = std::ranges::binary_search(house_, match.entrants[0]);
    return round_against(index_among(house_, match.entrants[house_is_first ? 0 : 1]));
  }
  // Neighbouring tables share their first entrants, so they go to different rounds.
  if (match.entrants.size() > 2) return part.first + (&match - round.matches.data()) % part.rounds;
  if (part.entrants.empty()) {
    std::set<contest::EntrantId> entrants;
    for (const auto& any : round.matches) entrants.insert(any.entrants.begin(), any.entrants.end());
    part.entrants.assign(entrants.begin(), entrants.end());
  }
  // The circle method: entrants i and j meet in round (i + j) mod the number of opponents. With an
  // even number of entrants, the last one plays whoever would otherwise meet itself.
  const auto one = index_among(part.entrants, match.entrants[0]);
  const auto other = index_among(part.entrants, match.entrants[1]);
  return round_against((one + (other == part.opponents ? one : other)) % part.opponents);
}

}  // namespace arena::server
