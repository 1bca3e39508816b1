#pragma once

#include <string>

#include "engine/jail/mailbox.hpp"
#include "engine/jail/wire.hpp"

namespace arena::jail {

// A worker's connection to the host. The worker exits when the host closes it.
class HostConnection {
 public:
  // `mailbox` may be null.
  explicit HostConnection(Mailbox* mailbox) : mailbox_(mailbox) {}

  // Returns the next frame's payload, which is valid until the next call. Usually one read is
  // enough.
  WireReader receive();

  WireWriter& reply() { return reply_; }
  void send(Frame frame);

 private:
  void fill(std::size_t needed);

  Mailbox* mailbox_;
  bool expects_events_ = false;
  std::string buffer_ = std::string(4096, '\0');
  std::size_t filled_ = 0;
  std::size_t taken_ = 0;
  WireWriter reply_;
};

// Returns false if the host has gone.
bool write_to_host(std::string_view bytes);
// Sends a remark at once. A signal handler may call this, but not while a reply is being sent.
void send_remark(Frame kind, std::string_view payload = {});

}  // namespace arena::jail
