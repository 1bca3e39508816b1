#pragma once

#include <algorithm>
#include <vector>

#include "engine/plugin/standard_streams.hpp"

namespace arena::trusted {

// A bot's own copy of the standard streams' settings. No other thread may use the streams.
class StreamSettings {
 public:
  // Copies the current settings.
  StreamSettings() {
    for (const auto stream : plugin::standard_streams())
      bytes_.insert(bytes_.end(), stream.begin(), stream.end());
  }

  // Swaps this copy with the real settings. Call it before and after running the bot's code.
  void exchange() {
    auto next = bytes_.begin();
    for (const auto stream : plugin::standard_streams())
      next = std::swap_ranges(stream.begin(), stream.end(), next);
  }

 private:
  std::vector<char> bytes_;
};

}  // namespace arena::trusted
