#pragma once

#include "base/words.hpp"
#include "support/desk.hpp"

namespace arena::test {

// The fenced blocks in that language, of a text in Markdown.
inline Words fenced_blocks(const std::string& text, const std::string& language) {
  Words found;
  bool inside = false;
  for (const auto& line : split(text, '\n')) {
    if (line.starts_with("```")) {
      inside = line == "```" + language;
      if (inside) found.emplace_back();
    } else if (inside) {
      found.back() += line + "\n";
    }
  }
  return found;
}

}  // namespace arena::test
