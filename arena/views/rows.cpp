#include "views/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/json.hpp"

namespace arena::views {
namespace {

bool could_be_a_formula(std::string_view text) {
  // East Asian spreadsheets accept the full-width signs too.
  constexpr std::array signs = {"=", "+", "-", "@", "＝", "＋", "－", "＠", "'"};
  return std::ranges::any_of(signs,
                             [&](const char* sign) { return trimmed(text).starts_with(sign); });
}

// "007", "1e5", "3-4", "50%", "true", "Mar-1"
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

std::string csv_field(std::string_view value, bool guarded) {
  auto text = (guarded ? "'" : "") + printable(value);
  if (text.find_first_of(",;\"") == std::string::npos && trimmed(text).size() == text.size()) {
    return text;
  }
  return '"' + joined(split(text, '"'), "\"\"") + '"';
}

}  // namespace

Rows::Rows(Sink sink, bool json, const std::vector<std::string>& columns)
    : stream_(std::move(sink)), json_(json) {
  stream_.write(json ? "[" : joined(columns, ",") + "\n");
  for (const auto& column : columns) {
    const bool first = prefixes_.empty();
    if (json) {
      prefixes_.push_back((first ? "\n{" : ", ") + json_string(column) + ": ");
    } else {
      prefixes_.emplace_back(first ? "" : ",");
    }
  }
}

Rows::Cell Rows::text(std::string_view value) const {
  return {json_ ? json_string(value) : csv_field(value, could_be_a_formula(value))};
}

Rows::Cell Rows::name(std::string_view value) const {
  return !json_ && could_be_a_value(value) ? Cell{csv_field(value, true)} : text(value);
}

Rows::Cell Rows::rounded(double value) {
  return {fmt::format("{:.4f}", rounded_for_output(value))};
}

Rows& Rows::operator<<(std::int64_t number) {
  const fmt::format_int digits(number);
  return put({digits.data(), digits.size()});
}

Rows& Rows::put(std::string_view encoded) {
  if (column_ == 0 && std::exchange(has_rows_, true) && json_) stream_.write(",");
  stream_.write(prefixes_[column_]);
  stream_.write(encoded);
  if (++column_ == prefixes_.size()) {
    column_ = 0;
    stream_.write(json_ ? "}" : "\n");
  }
  return *this;
}

void Rows::finish() {
  if (json_) stream_.write("\n]\n");
  stream_.flush();
}

}  // namespace arena::views
