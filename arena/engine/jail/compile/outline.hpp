// A quick scan of a source file for its entry line, main() and #include lines. It skips comments
// and strings, and does not run the preprocessor.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arena::compile {

// The limit for a whole entry. An outline lists at most one more than this.
constexpr std::size_t max_includes = 10'000;

struct Include {
  std::string name;
  std::size_t offset = 0;  // where the name starts in the text
  bool in_quotes = false;
};

struct Outline {
  bool exports_bot = false;  // it has an ARENA_BOT line or an equivalent
  bool exports_game = false;
  bool may_read_files = false;  // it has a word that code needs for that
  bool has_main = false;
  bool main_is_void = false;
  std::vector<Include> includes;
};

Outline outline_of(std::string_view text, bool is_rust);

// Returns the code without comments, and with exactly one space after each token.
std::string normalised_code(std::string_view text, bool is_rust);

}  // namespace arena::compile
