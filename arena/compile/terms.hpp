// How sources are compiled: what an organiser may set.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"

namespace arena::compile {

using Words = std::vector<std::string>;

struct Terms {
  // These follow the usual flags, so they override them.
  Words c_flags;
  Words cpp_flags;
  Words rust_flags;
  Duration time = std::chrono::seconds(30);  // of CPU, for all of an entry
  std::uint64_t memory = 1024 * mebibyte;
  // Not optimised, with full debugging information that names the files where they really lie.
  bool for_debugger = false;
};

// Splits at spaces, but not inside quotes. Throws InputError.
Words split_flags(std::string_view text);

}  // namespace arena::compile
