#include "views/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::views {
namespace {

bool could_be_a_formula(std::string_view text) {
  // East Asian spreadsheets accept the full-width signs too.
  constexpr std::array signs = {"=", "+", "-", "@", "＝", "＋", "－", "＠", "'"};
  return std::ranges::any_of(signs,
                             [&](const char* sign) { return trimmed(text).starts_with(sign); });
}

// Returns true for text that a spreadsheet would change, such as "007", "1e5", "3-4", "50%", "true"
// or "Mar-1".
bool could_be_a_value(std::string_view text) {
  const auto word = lower_case(trimmed(text));
  if (word == "true" || word == "false") return true;
  if (word.find_first_of("0123456789") == std::string::npos) return word.starts_with('#');
  auto letters = word;
  std::erase_if(letters, [](char sign) {
    return std::string_view("0123456789 .,:/+-%$()").find(sign) != std::string_view::npos;
  });
  static const auto months = split(
      "january february march april may june july august september october november december", ' ');
  return letters.empty() || letters == "e" || letters == "am" || letters == "pm" ||
         (letters.size() >= 3 && std::ranges::any_of(months, [&](const auto& month) {
            return month.starts_with(letters);
          }));
}

// A leading ' tells a spreadsheet to keep the cell as text.
std::string csv_field(std::string_view value, bool as_text) {
  auto text = (as_text ? "'" : "") + printable(value);
  if (text.find_first_of(",;\"") == std::string::npos && trimmed(text).size() == text.size()) {
    return text;
  }
  return fmt::format("\"{}\"", joined(split(text, '"'), "\"\""));
}

}  // namespace

std::string csv_text(std::string_view text) { return csv_field(text, could_be_a_formula(text)); }

std::string csv_name(std::string_view name) {
  return csv_field(name, could_be_a_formula(name) || could_be_a_value(name));
}

}  // namespace arena::views
