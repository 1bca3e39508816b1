// JSON that is text from the start, so that a page knows the size of each part as it adds it.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <utility>

namespace arena::views {

class JsonText {
 public:
  using Field = std::pair<std::string_view, JsonText>;

  JsonText() = default;  // null
  JsonText(bool value) : text_(value ? "true" : "false") {}
  JsonText(std::integral auto number) : text_(std::to_string(number)) {}
  JsonText(double number);
  // With no `<`, so that it cannot end the element of a page that holds it.
  JsonText(std::string_view text);
  JsonText(const std::string& text) : JsonText(std::string_view(text)) {}
  JsonText(const char* text) : JsonText(std::string_view(text)) {}

  static JsonText list(std::initializer_list<JsonText> items = {});
  static JsonText object(std::initializer_list<Field> fields);
  template <class Items, class Convert>
  static JsonText list_of(const Items& items, Convert convert) {
    auto json = list();
    for (const auto& item : items) json.add(convert(item));
    return json;
  }

  // To a list.
  void add(const JsonText& item);
  // To an object.
  void add(std::string_view name, const JsonText& value);

  const std::string& text() const { return text_; }
  std::size_t size() const { return text_.size(); }

 private:
  void append(std::string_view member);

  std::string text_ = "null";
};

}  // namespace arena::views
