#include "base/unicode.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "base/words.hpp"

namespace arena {
namespace {

struct Character {
  std::string_view bytes;
  utf8proc_int32_t code = -1;  // negative for a byte that is not UTF-8
};

Character take_character(std::string_view& text) {
  Character next;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &next.code);
  next.bytes = text.substr(0, length > 0 ? length : 1);
  text.remove_prefix(next.bytes.size());
  return next;
}

std::string escaped_byte(char byte) {
  return fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
}

bool controls_terminal(utf8proc_int32_t code) {
  const auto category = utf8proc_category(code);
  const bool sets_direction =
      (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return sets_direction || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

int width_of(const Character& character) {
  if (character.code < 0) return 1;
  // Spacing marks, such as Devanagari vowel signs, take one column, although utf8proc says none.
  if (utf8proc_category(character.code) == UTF8PROC_CATEGORY_MC) return 1;
  // Hangul vowels and finals join the consonant before them.
  if (character.code >= 0x1160 && character.code <= 0x11FF) return 0;
  return utf8proc_charwidth(character.code);
}

std::string to_normal_form(decltype(&utf8proc_NFC) convert, const std::string& valid) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> converted(
      convert(reinterpret_cast<const utf8proc_uint8_t*>(valid.c_str())), &std::free);
  if (!converted) throw std::bad_alloc();
  return reinterpret_cast<const char*>(converted.get());
}

}  // namespace

std::string normalised(std::string_view bytes) {
  std::string valid;
  while (!bytes.empty()) {
    const auto next = take_character(bytes);
    valid += next.code <= 0 ? escaped_byte(next.bytes[0]) : std::string(next.bytes);
  }
  return to_normal_form(utf8proc_NFC, valid);
}

std::string folded(std::string_view bytes) {
  return std::string(trimmed(to_normal_form(utf8proc_NFKC_Casefold, normalised(bytes))));
}

std::string printable(std::string_view bytes) {
  std::string result;
  while (!bytes.empty()) {
    const auto next = take_character(bytes);
    if (next.code >= 0 && !controls_terminal(next.code)) {
      result += next.bytes;
    } else if (next.bytes.size() == 1) {
      result += escaped_byte(next.bytes[0]);
    } else {
      result += fmt::format("\\u{:04X}", next.code);
    }
  }
  return result;
}

std::string printable_lines(std::string_view bytes, std::string_view line_break) {
  auto lines = split(bytes, '\n');
  for (auto& line : lines) line = printable(line);
  return joined(lines, line_break);
}

std::string in_quotes(std::string_view bytes) {
  return '"' + cut_to_width(printable(bytes.substr(0, 1000)), 120) + '"';
}

int display_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += width_of(take_character(text));
  return width;
}

std::string cut_to_width(std::string_view text, int width) {
  if (display_width(text) <= width) return std::string(text);
  std::string result;
  for (int used = 0; !text.empty();) {
    const auto next = take_character(text);
    used += width_of(next);
    if (used >= width) break;
    result += next.bytes;
  }
  return result + "…";
}

std::size_t valid_utf8_length(std::string_view bytes) {
  std::size_t length = 0;
  while (!bytes.empty()) {
    const auto next = take_character(bytes);
    if (next.code < 0) break;
    length += next.bytes.size();
  }
  return length;
}

std::string utf8_of(char32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
  return {bytes.begin(), bytes.begin() + length};
}

}  // namespace arena
