#include "features/classroom/typed_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/quantity.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/mark_column.hpp"

namespace arena::classroom {

std::optional<std::string> typed_text(const toml::node& node) {
  std::ostringstream text;
  if (const auto* moment = node.as_date_time()) return (text << moment->get(), text.str());
  if (const auto* day = node.as_date()) return (text << day->get(), text.str());
  return runner::value_as_text(node);
}

void read_keys(const Section& section, const std::vector<std::string>& known,
               const std::function<void(const std::string&, const std::string&)>& read) {
  for (const auto& item : section.keys) {
    if (std::ranges::count(known, item.key) == 0)
      throw InputError(item.origin, unknown_word("key", item.key, known));
    at_origin(item.origin + ": " + item.key, [&] { read(item.key, item.value); });
  }
}

double number_between(std::string_view text, double min, double max) {
  const auto number = parse_number(text);
  if (!number)
    throw InputError(fmt::format("{} is not a number. Write it as 10 or 2.5.", in_quotes(text)));
  if (*number < min || *number > max) out_of_range(text, number_text(min), number_text(max));
  return *number;
}

std::optional<double> share_in(std::string_view typed) {
  const auto text = trimmed(typed);
  if (!text.ends_with('%')) return std::nullopt;
  return number_between(trimmed(text.substr(0, text.size() - 1)), 0, 100) / 100;
}

bool truth_in(std::string_view text) {
  const auto word = lower_case(trimmed(text));
  if (word != "true" && word != "false")
    throw InputError(unknown_word("value", text, {"true", "false"}));
  return word == "true";
}

Amount Amount::parse(std::string_view text) {
  if (const auto share = share_in(text)) return {*share, true};
  return {number_between(text, 0, max_points)};
}

std::string Amount::text() const {
  if (is_share) return points_text(100 * value) + "% of the total";
  return points_text(value) + (value == 1 ? " point" : " points");
}

}  // namespace arena::classroom
