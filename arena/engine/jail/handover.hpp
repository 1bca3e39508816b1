// Gives another process an order, with the open files that it is about.
#pragma once

#include <span>
#include <vector>

#include "base/descriptor.hpp"

namespace arena::jail {

// All are false if the other end has gone.
bool send_order_bytes(int socket, std::span<std::byte> order, std::span<const int> descriptors);
bool receive_order_bytes(int socket, std::span<std::byte> order,
                         std::vector<Descriptor>& descriptors);

template <class Order>
bool send_order(int socket, Order order, std::span<const int> descriptors) {
  return send_order_bytes(socket, std::as_writable_bytes(std::span(&order, 1)), descriptors);
}

template <class Order>
bool receive_order(int socket, Order& order, std::vector<Descriptor>& descriptors) {
  return receive_order_bytes(socket, std::as_writable_bytes(std::span(&order, 1)), descriptors);
}

}  // namespace arena::jail
