#pragma once

#include <string>
#include <string_view>

#include "common/cli/console.hpp"

namespace arena::results {

// Collects long output, and writes it to standard output in large pieces. Throws
// cli::Console::ReaderGone when nobody reads it any more.
class BufferedOutput {
 public:
  explicit BufferedOutput(cli::Console& console) : console_(console) {}

  void write(std::string_view text) {
    pending_ += text;
    if (pending_.size() >= 65'536) flush();
  }
  void flush() {
    if (!console_.write(pending_)) throw cli::Console::ReaderGone();
    pending_.clear();
  }

 private:
  cli::Console& console_;
  std::string pending_;
};

}  // namespace arena::results
