#pragma once

#include <sys/types.h>

#include <filesystem>

#include "base/descriptor.hpp"
#include "base/room_shares.hpp"

namespace arena::jail {

// The descriptor at which a CleanProcess finds its socket to the host.
constexpr int host_socket = 3;

// Runs one of the arena's helper programs. It gets a socket to the host and inherits nothing else:
// no environment, descriptors, terminal or signal settings. The program must exit when the socket
// is closed. If all shares of the room are taken, the constructor waits for one.
class CleanProcess {
 public:
  // A trusted process does get the environment, and prints to the host's standard error.
  CleanProcess(const std::filesystem::path& program, int socket_type, bool trusted = false);
  ~CleanProcess();

  pid_t pid() const { return pid_; }
  int socket() const { return socket_.get(); }
  // Kills the process if it still runs, and returns its wait status. Call this only once.
  int stop();

 private:
  Reservation share_ = reserve_share();
  Descriptor socket_;
  pid_t pid_ = 0;
};

}  // namespace arena::jail
