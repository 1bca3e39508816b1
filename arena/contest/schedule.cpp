#include "contest/schedule.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/words.hpp"

namespace arena::contest {

void check_round_robin_size(std::int64_t entrants, std::int64_t games_a_pair) {
  if (entrants > most_entrants) {
    throw InputError("there are " + counted(entrants, "entrant") + ", and the limit is " +
                     grouped(most_entrants) + ". Split the contest.");
  }
  const auto games = entrants * (entrants - 1) / 2 * games_a_pair;
  if (games > most_games) {
    throw InputError("that makes " + counted(games, "game") + ", and the limit is " +
                     grouped(most_games) + ". Lower --games.");
  }
}

std::vector<Slot> round_robin(const std::vector<std::string>& names, std::int64_t games_a_pair) {
  check_round_robin_size(std::ssize(names), games_a_pair);
  std::vector<std::uint32_t> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](auto left, auto right) { return names[left] < names[right]; });
  std::vector<Slot> slots;
  for (auto first = order.begin(); first != order.end(); ++first) {
    for (auto second = first + 1; second != order.end(); ++second) {
      for (std::uint32_t number = 0; number < games_a_pair; ++number) {
        slots.push_back({{*first, *second}, number});
      }
    }
  }
  return slots;
}

}  // namespace arena::contest
