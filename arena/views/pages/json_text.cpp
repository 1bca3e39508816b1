#include "views/pages/json_text.hpp"

#include <fmt/core.h>

#include "views/json.hpp"

namespace arena::views {

JsonText::JsonText(double number) : text_(fmt::format("{}", rounded_for_output(number))) {}

JsonText::JsonText(std::string_view text) : text_() {
  for (const char letter : json_string(text)) {
    if (letter == '<') {
      text_ += "\\u003c";
    } else {
      text_ += letter;
    }
  }
}

JsonText JsonText::list(std::initializer_list<JsonText> items) {
  JsonText json;
  json.text_ = "[]";
  for (const auto& item : items) json.add(item);
  return json;
}

JsonText JsonText::object(std::initializer_list<Field> fields) {
  JsonText json;
  json.text_ = "{}";
  for (const auto& [name, value] : fields) json.add(name, value);
  return json;
}

void JsonText::add(const JsonText& item) { append(item.text_); }

void JsonText::add(std::string_view name, const JsonText& value) {
  append(fmt::format("\"{}\":{}", name, value.text_));
}

void JsonText::append(std::string_view member) {
  const char closing = text_.back();
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
  text_ += member;
  text_ += closing;
}

}  // namespace arena::views
