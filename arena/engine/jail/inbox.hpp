#pragma once

#include <string>
#include <string_view>

#include "engine/jail/wire.hpp"

namespace arena::jail {

// Cuts the bytes that come from a worker into frames. Safe on any bytes.
class Inbox {
 public:
  enum class State { incomplete, complete, garbage };

  void add(std::string_view bytes) { bytes_ += bytes; }
  // Of the first frame.
  State state() const;

  // These three need a complete first frame. The payload is valid until the next change.
  Frame kind() const { return header().frame; }
  std::string_view payload() const;
  void drop_first() { bytes_.erase(0, sizeof(FrameHeader) + header().size); }

 private:
  FrameHeader header() const { return WireReader(bytes_).get<FrameHeader>(); }

  std::string bytes_;
};

}  // namespace arena::jail
