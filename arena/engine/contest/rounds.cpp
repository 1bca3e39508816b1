#include "engine/contest/rounds.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace arena::contest {

Rounds::Rounds(const Field& field, Ranking ranking, RoundSource source)
    : ranking_(ranking),
      source_(std::move(source)),
      deals_(field.deals),
      seats_(field.seats),
      chosen_(field.chosen),
      next_numbers_(field.size()),
      by_lot_(field.seeds),
      lots_(field.size()),
      extra_starts_(field.size()) {
  by_lot_.insert(by_lot_.end(), field.house.begin(), field.house.end());
  for (std::size_t lot = 0; lot < by_lot_.size(); ++lot) lots_[by_lot_[lot]] = lot;
  for (const auto role : field.roles) is_house_.push_back(role == Role::house_bot);
  is_house_.resize(field.size());
  for (const auto opponent : field.house) is_house_[opponent] = true;
}

std::vector<EntrantId> Rounds::choose_starters(std::span<const Pair> pairs) {
  std::set<EntrantId> playing;
  for (const auto& pair : pairs) playing.insert(pair.begin(), pair.end());
  std::vector<EntrantId> chosen;
  if (playing.size() == 2 * pairs.size()) {
    // Everybody has one opponent. The entrant with fewer starts so far gets the extra one.
    const auto priority = [&](EntrantId entrant) {
      const bool is_house = is_house_[entrant];
      return std::tuple(extra_starts_[entrant], is_house, lots_[entrant]);
    };
    for (const auto& pair : pairs) chosen.push_back(std::ranges::min(pair, {}, priority));
  } else {
    chosen = alternating_starters(pairs);
  }
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    for (const auto entrant : pairs[index])
      extra_starts_[entrant] += entrant == chosen[index] ? 1 : -1;
  }
  return chosen;
}

// Each entrant starts against every second opponent. All get the same seat against a house bot.
std::vector<EntrantId> Rounds::alternating_starters(std::span<const Pair> pairs) const {
  std::vector<bool> plays(by_lot_.size());
  for (const auto& pair : pairs) plays[pair[0]] = plays[pair[1]] = true;
  std::vector<int> places(by_lot_.size());  // among the house bots, or among the others
  std::array<int, 2> counts{};
  for (const auto entrant : by_lot_) {
    if (plays[entrant]) places[entrant] = counts[is_house_[entrant] ? 1 : 0]++;
  }
  std::vector<EntrantId> chosen;
  for (auto [one, other] : pairs) {
    if (is_house_[one] != is_house_[other]) {
      if (is_house_[one]) std::swap(one, other);
      chosen.push_back(places[other] % 2 == 0 ? one : other);
    } else {
      if (places[one] > places[other]) std::swap(one, other);
      chosen.push_back((places[one] + places[other]) % 2 == 1 ? one : other);
    }
  }
  return chosen;
}

std::vector<Match> Rounds::matches_of(std::span<const Pair> pairs, std::uint32_t games) {
  const bool balances = deals_ == Deals::shared && games % 2 == 1;
  const auto starters = balances ? choose_starters(pairs) : std::vector<EntrantId>();
  std::vector<Match> matches;
  matches.reserve(pairs.size());
  for (const auto pair : pairs) {
    auto& next = next_numbers_[pair];
    if (deals_ == Deals::shared) next = std::max(next + next % 2, stage_ * numbers_per_stage);
    matches.push_back(match_of(pair, next, games, balances ? starters[matches.size()] : pair[0]));
    next = matches.back().end;
  }
  return matches;
}

RoundResult Rounds::play(int number, std::vector<Pair> pairs, std::int64_t games,
                         std::span<const EntrantId> twins) {
  const auto count = static_cast<std::uint32_t>(games);
  std::ranges::sort(pairs);
  auto matches = matches_of(pairs, count);
  // Twins are added afterwards, so that they change nobody's seats in the other matches.
  const auto begin = stage_ * numbers_per_stage;
  for (const auto entrant : twins) matches.push_back({{entrant, entrant}, begin, begin + count});
  if (!twins.empty()) std::ranges::sort(matches, {}, &Match::entrants);
  return results_of({stage_, number, std::move(matches)});
}

// A table's members are in the order of the lot, with house bots last. So no name decides a seat,
// and all entrants have the same seats against the house. Equal tables become one longer match.
RoundResult Rounds::play(int number, const std::vector<Table>& tables) {
  std::map<Entrants, std::uint32_t> games;
  for (const auto& table : tables) {
    std::vector<EntrantId> members(table.entrants.begin(), table.entrants.end());
    std::ranges::sort(members, {},
                      [&](EntrantId id) { return std::pair(is_house_[id] ? 1 : 0, lots_[id]); });
    games[Entrants(members)] += static_cast<std::uint32_t>(table.games);
  }
  Round round{stage_, number, {}};
  for (const auto& [entrants, count] : games) {
    auto& next = next_at_table_[entrants];
    const auto begin = stage_ * numbers_per_stage + std::exchange(next, next + count);
    round.matches.push_back({entrants, begin, begin + count});
  }
  return results_of(std::move(round));
}

RoundResult Rounds::results_of(Round round) const {
  if (!chosen_.empty()) round = only_chosen(round, chosen_);
  RoundResult result{std::vector<Tally>(by_lot_.size())};
  std::int64_t missing = 0;
  for (const auto& match : round.matches) missing += match.games();
  source_(round, [&](const Slot& slot, const sim::GameRecord& game) {
    --missing;
    for (int seat = 0; seat < slot.seats(); ++seat) {
      if (slot.is_scored(seat))
        result.tallies[slot.entrant_at(seat)].add(tally_of_game(game, seat));
    }
  });
  result.finished = missing == 0;
  return result;
}

}  // namespace arena::contest
