// The messages between the host and a launcher. No bot can reach this socket.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>
#include <vector>

#include "base/descriptor.hpp"

namespace arena::sandbox {

constexpr int launcher_socket = 3;

// With `reap` at 0, starts a worker. Its descriptors are the pipe that the worker reads, the one
// that it writes, the bot and, for a game of open information, the rules.
struct LaunchOrder {
  std::uint64_t memory = 0;
  std::uint32_t disguise = 0;
  pid_t reap = 0;  // a worker to kill and wait for
};

struct LaunchReport {
  pid_t worker = 0;
  int error = 0;
  int wait_status = 0;
};

// False if the other end has gone.
bool send_order(int socket, LaunchOrder order, std::span<const int> descriptors);
bool receive_order(int socket, LaunchOrder& order, std::vector<Descriptor>& descriptors);

}  // namespace arena::sandbox
