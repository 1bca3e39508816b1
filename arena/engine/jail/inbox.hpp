#pragma once

#include <string>
#include <string_view>

#include "engine/jail/wire.hpp"

namespace arena::jail {

// Collects the bytes from a worker and splits them into frames. It is safe for any input.
class Inbox {
 public:
  enum class State { incomplete, complete, garbage };

  void add(std::string_view bytes) { bytes_ += bytes; }
  bool is_empty() const { return bytes_.empty(); }
  // The state of the first frame.
  State state() const {
    if (bytes_.size() < sizeof(FrameHeader)) return State::incomplete;
    const auto [frame, size] = header();
    if (size > max_worker_frame_size || frame < Frame::jailed || frame > Frame::failure_report) {
      return State::garbage;
    }
    return bytes_.size() >= sizeof(FrameHeader) + size ? State::complete : State::incomplete;
  }

  // These three functions need a complete first frame. The payload is valid until the inbox
  // changes.
  Frame kind() const { return header().frame; }
  std::string_view payload() const { return {bytes_.data() + sizeof(FrameHeader), header().size}; }
  void drop_first() { bytes_.erase(0, sizeof(FrameHeader) + header().size); }

 private:
  FrameHeader header() const { return WireReader(bytes_).get<FrameHeader>(); }

  std::string bytes_;
};

}  // namespace arena::jail
