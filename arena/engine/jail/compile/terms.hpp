// The compiler's flags and limits, which an organiser may set.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"

namespace arena::compile {

using Arguments = std::vector<std::string>;

enum class Language { c, cpp, rust, python };
inline constexpr std::array compiled_languages = {Language::c, Language::cpp, Language::rust};

struct Options {
  // These come after the default flags, so they override them.
  Arguments c_flags;
  Arguments cpp_flags;
  Arguments rust_flags;
  // CPU time for the whole entry.
  Duration time = std::chrono::seconds(30);
  std::uint64_t memory = 1024 * mebibyte;
  // Compiles without optimisation, and with full debug information that has the files' real paths.
  bool for_debugger = false;
  // The game's shared header, by its name. A bot that mentions it and has no copy gets this one.
  std::map<std::string, std::string> game_headers{};
  // An interpreter or a virtual environment. If this is empty, the machine's own Python plays.
  std::filesystem::path python{};

  const Arguments& flags_for(Language language) const {
    if (language == Language::rust) return rust_flags;
    return language == Language::c ? c_flags : cpp_flags;
  }
};

// Splits at spaces, but not inside quotes. Throws InputError.
Arguments split_flags(std::string_view text);
// The inverse of `split_flags`.
std::string flags_text(Arguments flags);

}  // namespace arena::compile
