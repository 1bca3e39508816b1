#pragma once

#include <string>

#include "engine/jail/wire.hpp"

namespace arena::jail {

// A worker's connection to the host. The worker exits when the host closes it.
class HostConnection {
 public:
  // Returns the next frame's payload, which is valid until the next call. Usually one read is
  // enough.
  WireReader receive();

  WireWriter& reply() { return reply_; }
  void send(Frame frame);

 private:
  void fill(std::size_t needed);

  std::string buffer_ = std::string(4096, '\0');
  std::size_t filled_ = 0;
  std::size_t taken_ = 0;
  WireWriter reply_;
};

}  // namespace arena::jail
