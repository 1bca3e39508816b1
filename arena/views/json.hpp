// The one way to write JSON: build a Json value, and pass it to json_text.
// Every field that a command prints is public, and may never be renamed or removed.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "base/quantity.hpp"

namespace arena::views {

// Keeps the keys of an object in the order in which they were added.
using Json = nlohmann::ordered_json;

enum class JsonStyle {
  compact,   // one line with no spaces and no line break
  in_page,   // compact, with `<` escaped, so that it cannot end a page's script element
  document,  // indented: what --json prints
  stored,    // indented, with letters outside ASCII left as they are: only for our own files
};

// Except in the `stored` style, the text is all ASCII, so that no name can control a terminal.
// Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json, JsonStyle style);

// Rounds to four decimals, which hides the small differences between machines' arithmetic.
double rounded_for_output(double value);

inline double seconds_in(Duration time) { return std::chrono::duration<double>(time).count(); }

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

// Returns a JSON array with `convert(item)` for each item.
template <class Items, class Convert>
Json json_array(const Items& items, Convert convert) {
  auto array = Json::array();
  for (const auto& item : items) array.emplace_back(convert(item));
  return array;
}

}  // namespace arena::views
