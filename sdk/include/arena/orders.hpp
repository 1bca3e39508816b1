// Turns typed orders into the numbers that the C interface passes, and back. C++17 or later.
//
// A type of order is arena::Move, an enumeration of that size, or a structure of such fields.
#ifndef ARENA_ORDERS_HPP
#define ARENA_ORDERS_HPP

#include <arena/game.h>

#include <arena/parameters.hpp>
#include <cstring>

namespace arena::detail {

template <class Order>
constexpr std::int32_t numbers_in_order() {
  static_assert(std::has_unique_object_representations_v<Order> && alignof(Order) == sizeof(Move),
                "an order is an int, an enum of that size, or a struct of these");
  constexpr std::size_t bytes = sizeof(Order);
  return bytes / sizeof(Move);
}

template <class Order>
std::vector<Order> read_orders(const arena_orders& numbers) {
  std::vector<Order> orders(static_cast<std::size_t>(numbers.count / numbers_in_order<Order>()));
  if (!orders.empty())
    std::memcpy(static_cast<void*>(orders.data()), numbers.items, orders.size() * sizeof(Order));
  return orders;
}

// Returns how many numbers the orders take. If that is more than `room`, nothing is written.
template <class Order>
std::int32_t write_orders(const std::vector<Order>& orders, Move* numbers, std::int32_t room) {
  const auto count = orders.size() * numbers_in_order<Order>();
  if (count > 0 && count <= static_cast<std::size_t>(room))
    std::memcpy(numbers, orders.data(), count * sizeof(Move));
  return count < INT32_MAX ? static_cast<std::int32_t>(count) : INT32_MAX;
}

}  // namespace arena::detail

#endif
