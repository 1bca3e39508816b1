// What a source file says of itself, outside its comments and strings. No preprocessor is run.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arena::compile {

// For an entry. An outline stops listing them one later.
constexpr std::size_t most_includes = 10'000;

struct Include {
  std::string name;
  std::size_t offset = 0;  // of the name
  bool in_quotes = false;
};

struct Outline {
  bool exports_bot = false;  // it has an ARENA_BOT line, or the like
  bool exports_game = false;
  bool has_main = false;
  bool main_is_void = false;
  std::vector<Include> includes;
};

Outline outline_of(std::string_view text, bool is_rust);

// Without comments, and with one space after each word, string and sign.
std::string bare_code(std::string_view text, bool is_rust);

}  // namespace arena::compile
