#pragma once

#include <sys/types.h>

#include <filesystem>

#include "base/descriptor.hpp"

namespace arena::jail {

// Where such a process finds its end of the socket.
constexpr int host_socket = 3;

// One of the arena's own programs, with nothing of the host's but a socket: no environment,
// descriptor, terminal or signal. It must end when the socket is closed.
class CleanProcess {
 public:
  // A trusted one does get the environment, and prints to the host's standard error.
  CleanProcess(const std::filesystem::path& program, int socket_type, bool trusted = false);
  ~CleanProcess();

  pid_t pid() const { return pid_; }
  int socket() const { return socket_.get(); }
  // Kills it unless it has already died, and gives its wait status. Only once.
  int stop();

 private:
  Descriptor socket_;
  pid_t pid_ = 0;
};

}  // namespace arena::jail
