#include "engine/jail/compile/terms.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/words.hpp"

namespace arena::compile {

Arguments split_flags(std::string_view text) {
  constexpr std::size_t max_size = 10'000;
  if (text.size() > max_size) {
    throw InputError(
        fmt::format("it is longer than the limit of {}. Shorten it.", counted(max_size, "byte")));
  }
  Arguments flags;
  bool in_word = false;
  char quote = 0;
  for (const char letter : text) {
    if (letter == 0) throw InputError("it holds a NUL character. Remove that.");
    const bool is_gap = quote == 0 && std::string_view(" \t\r\n").find(letter) != text.npos;
    if (!is_gap && !in_word) flags.emplace_back();
    in_word = !is_gap;
    if (letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (in_word) {
      flags.back() += letter;
    }
  }
  if (quote != 0) throw InputError(fmt::format("a {} is not closed. Close it.", quote));
  return flags;
}

std::string flags_text(Arguments flags) {
  for (auto& flag : flags) {
    if (!flag.empty() && flag.find_first_of(" \t\r\n\"'") == flag.npos) continue;
    flag = fmt::format("'{}'", joined(split(flag, '\''), R"('"'"')"));
  }
  return joined(flags, " ");
}

}  // namespace arena::compile
