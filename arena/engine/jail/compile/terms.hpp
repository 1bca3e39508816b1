// How sources are compiled: what an organiser may set.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"

namespace arena::compile {

using Words = std::vector<std::string>;

enum class Language { c, cpp, rust };

struct Terms {
  // These follow the usual flags, so they override them.
  Words c_flags;
  Words cpp_flags;
  Words rust_flags;
  Duration time = std::chrono::seconds(30);  // of CPU, for all of an entry
  std::uint64_t memory = 1024 * mebibyte;
  // Not optimised, with full debugging information that names the files where they really lie.
  bool for_debugger = false;

  const Words& flags_for(Language language) const {
    if (language == Language::rust) return rust_flags;
    return language == Language::c ? c_flags : cpp_flags;
  }
};

// Splits at spaces, but not inside quotes. Throws InputError.
Words split_flags(std::string_view text);
// The text that splits into these.
std::string flags_text(Words flags);

}  // namespace arena::compile
