#include "views/bot_output.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::views {

std::string quote_output(const std::string& printed, const std::string& indent) {
  std::string text;
  auto lines = split(printed, '\n');
  if (lines.back().empty()) lines.pop_back();
  for (auto& line : lines) {
    if (line.ends_with('\r')) line.pop_back();
    text += fmt::format("{}| {}\n", indent, printable(joined(split(line, '\t'), "    ")));
  }
  return text;
}

}  // namespace arena::views
