#pragma once

#include <string>

#include "engine/jail/wire.hpp"

namespace arena::jail {

// A worker's end of the wire. When the host hangs up, the worker ends.
class HostLink {
 public:
  // The next frame's payload, valid until the next call. Usually one read brings all of it.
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
