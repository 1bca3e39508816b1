#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "base/descriptor.hpp"
#include "base/room_shares.hpp"

namespace arena::jail {

// The descriptor at which a CleanProcess finds its socket to the host.
constexpr int host_socket = 3;

// How much a process gets of what the host has.
enum class Inherits {
  nothing,
  environment,  // it also prints to the host's standard error
  terminal,     // all of that, and it also gets standard input and Ctrl-C
};

struct Invocation {
  std::filesystem::path program;
  std::vector<std::string> arguments{};  // after the program's path
  std::vector<std::string> variables{};  // each is NAME=VALUE
  std::filesystem::path open_folder{};   // if set, it is open at `open_folder_descriptor`
};

constexpr int open_folder_descriptor = host_socket + 1;

// Runs one of the arena's helper programs. It gets a socket to the host and inherits nothing else:
// no environment, descriptors, terminal or signal settings. The program must exit when the socket
// is closed. If all shares of the room are taken, the constructor waits for one.
class CleanProcess {
 public:
  CleanProcess(const Invocation& invocation, int socket_type,
               Inherits inherits = Inherits::nothing);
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
