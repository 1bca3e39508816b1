#pragma once

#include <algorithm>
#include <vector>

#include "engine/plugin/standard_streams.hpp"

namespace arena::trusted {

// A bot's own copy of the standard streams' settings. No other thread may use the streams.
class OwnStreams {
 public:
  // As they are now.
  OwnStreams() {
    for (const auto stream : plugin::standard_streams())
      bytes_.insert(bytes_.end(), stream.begin(), stream.end());
  }

  // Call it before and after the bot's code.
  void exchange() {
    auto next = bytes_.begin();
    for (const auto stream : plugin::standard_streams())
      next = std::swap_ranges(stream.begin(), stream.end(), next);
  }

 private:
  std::vector<char> bytes_;
};

}  // namespace arena::trusted
