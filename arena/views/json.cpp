#include "views/json.hpp"

#include <cmath>

#include "base/words.hpp"

namespace arena::views {

std::string json_text(const Json& json, JsonStyle style) {
  const int indent = style == JsonStyle::document ? 2 : style == JsonStyle::stored ? 1 : -1;
  const bool only_ascii = style != JsonStyle::stored;
  auto text = json.dump(indent, ' ', only_ascii, Json::error_handler_t::replace);
  if (indent > 0) text += '\n';
  // In JSON, a `<` can only be inside a string, where the escape means the same.
  if (style == JsonStyle::in_page && text.find('<') != std::string::npos) {
    return joined(split(text, '<'), "\\u003c");
  }
  return text;
}

// Adding zero turns -0 into 0.
double rounded_for_output(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }

}  // namespace arena::views
