#include "engine/contest/slot.hpp"

#include <numeric>
#include <utility>

namespace arena::contest {

int Slot::member_at(int seat) const {
  const int place = (seat + seats() - index_in_deal()) % seats();
  if (place == 0 || seats() == 2) return place;
  // The deals go through all orders of the other members. The member after the first changes most
  // often, so that even a few deals differ well.
  std::array<int, plugin::max_seats> order{};
  std::iota(order.begin(), order.end(), 0);
  auto digits = deal_of(number % numbers_per_stage, seats());
  for (int next = 1; next <= place; ++next) {
    const int choices = seats() - next;
    auto* const first = order.data() + next;
    std::rotate(first, first + digits % choices, first + choices);
    digits /= choices;
  }
  return order[place];
}

int Slot::seat_of(int member) const {
  int seat = 0;
  while (member_at(seat) != member) ++seat;
  return seat;
}

std::optional<int> Slot::seat_of_entrant(EntrantId entrant) const {
  for (int seat = 0; seat < seats(); ++seat) {
    if (entrant_at(seat) == entrant) return seat;
  }
  return std::nullopt;
}

}  // namespace arena::contest
