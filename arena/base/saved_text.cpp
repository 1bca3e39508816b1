#include "base/saved_text.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/legacy_text.hpp"
#include "base/unicode.hpp"

namespace arena {
namespace {

using namespace std::string_view_literals;

// What is damaged comes out as invalid UTF-8, so that one check finds its line.
std::string from_wide(std::string_view bytes, Encoding encoding) {
  const auto take_unit = [&] {
    char32_t unit = 0;
    for (std::size_t index = 0; index < encoding.unit; ++index) {
      const auto at = encoding.big_endian ? index : encoding.unit - 1 - index;
      unit = unit << 8 | static_cast<unsigned char>(bytes[at]);
    }
    bytes.remove_prefix(encoding.unit);
    return unit;
  };
  std::string text;
  while (bytes.size() >= encoding.unit) {
    char32_t code = take_unit();
    if (code >> 10 == 0xD800 >> 10 && bytes.size() >= encoding.unit) {
      const char32_t low = take_unit();
      if (low >> 10 == 0xDC00 >> 10) code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
    }
    text += code > 0x10FFFF ? "\xFF" : utf8_of(code);
  }
  return bytes.empty() ? text : text + "\xFF";
}

std::string with_line_feeds(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) != "\r\n") result += text[at] == '\r' ? '\n' : text[at];
  }
  return result;
}

std::string narrow_text(std::string_view bytes) {
  const auto encoding = encoding_of(bytes);
  auto text = with_line_feeds(encoding.unit == 1 ? std::string(bytes) : from_wide(bytes, encoding));
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace

// Without a mark, the zero bytes tell: any file that we read starts with an ASCII character.
Encoding encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return {4, false};
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return {4, true};
  if (bytes.starts_with("\xFF\xFE")) return {2, false};
  if (bytes.starts_with("\xFE\xFF")) return {2, true};
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return {2, bytes[0] == 0};
  return {};
}

std::string decode_any_text(std::string_view bytes) { return from_legacy_text(narrow_text(bytes)); }

std::string decode_saved_text(std::string_view bytes, const std::string& file) {
  auto text = narrow_text(bytes);
  const auto good = std::min(valid_utf8_length(text), text.find('\0'));
  if (good < text.size()) {
    throw InputError(origin_at(file, text, good),
                     "this is not UTF-8 or UTF-16 text. Save the file as UTF-8.");
  }
  return text;
}

std::string origin_at(const std::string& file, std::string_view text, std::size_t offset) {
  return file + ":" + std::to_string(1 + std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace arena
