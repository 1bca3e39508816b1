#pragma once

#include <chrono>
#include <memory>

#include "base/descriptor.hpp"
#include "engine/jail/mailbox.hpp"

namespace arena::jail {

// The host's side of a Mailbox.
class HostMailbox {
 public:
  // `file` is set to the memory, for the worker.
  explicit HostMailbox(Descriptor& file);

  // Returns false if the events must go through the pipe. Call `take_answers` next.
  bool put_events(std::string_view events);
  // Returns nothing if the answers come through the pipe.
  std::optional<std::string_view> take_answers();

 private:
  struct Unmap {
    void operator()(Mailbox* mailbox) const;
  };

  std::unique_ptr<Mailbox, Unmap> mailbox_;
  bool expects_answers_ = false;
};

}  // namespace arena::jail
