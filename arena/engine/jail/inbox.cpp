#include "engine/jail/inbox.hpp"

namespace arena::jail {

Inbox::State Inbox::state() const {
  if (bytes_.size() < sizeof(FrameHeader)) return State::incomplete;
  const auto [frame, size] = header();
  if (size > largest_worker_frame || frame < Frame::jailed || frame > Frame::failure_report) {
    return State::garbage;
  }
  return bytes_.size() >= sizeof(FrameHeader) + size ? State::complete : State::incomplete;
}

std::string_view Inbox::payload() const {
  return std::string_view(bytes_).substr(sizeof(FrameHeader), header().size);
}

}  // namespace arena::jail
