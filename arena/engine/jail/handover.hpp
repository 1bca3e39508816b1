// Sends a plain struct to another process over a Unix socket, together with open files.
#pragma once

#include <span>
#include <vector>

#include "base/descriptor.hpp"

namespace arena::jail {

// All of these functions return false if the other process has closed the socket.
bool send_bytes_with_descriptors(int socket, std::span<std::byte> payload,
                                 std::span<const int> descriptors);
bool receive_bytes_with_descriptors(int socket, std::span<std::byte> payload,
                                    std::vector<Descriptor>& descriptors);

bool send_with_descriptors(int socket, auto payload, std::span<const int> descriptors) {
  return send_bytes_with_descriptors(socket, std::as_writable_bytes(std::span(&payload, 1)),
                                     descriptors);
}

bool receive_with_descriptors(int socket, auto& payload, std::vector<Descriptor>& descriptors) {
  return receive_bytes_with_descriptors(socket, std::as_writable_bytes(std::span(&payload, 1)),
                                        descriptors);
}

}  // namespace arena::jail
