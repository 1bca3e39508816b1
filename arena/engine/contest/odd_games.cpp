#include "engine/contest/odd_games.hpp"

#include <algorithm>
#include <set>

namespace arena::contest {

OddGames::OddGames(const Field& field)
    : by_lot_(field.seeds), lots_(field.size()), roles_(field.roles), surplus_(field.size()) {
  by_lot_.insert(by_lot_.end(), field.house.begin(), field.house.end());
  for (std::size_t lot = 0; lot < by_lot_.size(); ++lot) lots_[by_lot_[lot]] = lot;
  roles_.resize(field.size());
  for (const auto opponent : field.house) roles_[opponent] = Role::house_bot;
}

std::vector<EntrantId> OddGames::starters(std::span<const Pair> pairs) {
  std::set<EntrantId> playing;
  for (const auto& pair : pairs) playing.insert(pair.begin(), pair.end());
  const bool one_opponent_each = playing.size() == 2 * pairs.size();
  auto chosen = one_opponent_each ? by_need(pairs) : in_turn(pairs);
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    for (const auto entrant : pairs[index]) surplus_[entrant] += entrant == chosen[index] ? 1 : -1;
  }
  return chosen;
}

// Each starts against every other opponent. All entrants get the same seat against a house bot.
std::vector<EntrantId> OddGames::in_turn(std::span<const Pair> pairs) const {
  const auto is_house = [&](EntrantId entrant) { return roles_[entrant] == Role::house_bot; };
  std::vector<bool> plays(by_lot_.size());
  for (const auto& pair : pairs) plays[pair[0]] = plays[pair[1]] = true;
  std::vector<int> places(by_lot_.size());  // among the house bots, or among the others
  std::array<int, 2> counts{};
  for (const auto entrant : by_lot_) {
    if (plays[entrant]) places[entrant] = counts[is_house(entrant) ? 1 : 0]++;
  }
  std::vector<EntrantId> chosen;
  for (auto [one, other] : pairs) {
    if (is_house(one) != is_house(other)) {
      if (is_house(one)) std::swap(one, other);
      chosen.push_back(places[other] % 2 == 0 ? one : other);
    } else {
      if (places[one] > places[other]) std::swap(one, other);
      chosen.push_back((places[one] + places[other]) % 2 == 1 ? one : other);
    }
  }
  return chosen;
}

std::vector<EntrantId> OddGames::by_need(std::span<const Pair> pairs) const {
  std::vector<EntrantId> chosen;
  for (const auto& pair : pairs) {
    chosen.push_back(std::ranges::min(pair, {}, [&](EntrantId entrant) {
      return std::tuple(surplus_[entrant], roles_[entrant] == Role::house_bot, lots_[entrant]);
    }));
  }
  return chosen;
}

}  // namespace arena::contest
