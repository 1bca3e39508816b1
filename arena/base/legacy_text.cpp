#include "base/legacy_text.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena {
namespace {

bool is_utf8(std::string_view bytes) { return valid_utf8_length(bytes) == bytes.size(); }

// A GBK character is a high byte and one more, which is mostly high too. An accented letter stands
// among ASCII letters.
bool looks_like_gbk(std::string_view bytes) {
  const auto at = [&](std::size_t index) {
    return index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0;
  };
  const auto is_letter = [](int byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; };
  std::int64_t lead = 0;
  std::size_t end_of_pair = std::string_view::npos;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    if (at(index) < 0x80) continue;
    const int second = at(index + 1);
    const bool in_run = index == end_of_pair;
    const bool ends_word = !in_run && is_letter(at(index - 1));
    const bool is_latin = second < 0x40 || (ends_word && second < 0x80) ||
                          (ends_word && is_letter(at(index + 2))) ||
                          (is_letter(second) && !in_run && at(index + 2) < 0x80);
    lead += is_latin ? -1 : 1;
    if (!is_latin) end_of_pair = ++index + 1;
  }
  return lead > 0;
}

// With its line feed.
template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const auto line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    visit(line);
    text.remove_prefix(line.size());
  }
}

class Converter {
 public:
  explicit Converter(const char* from) : state_(iconv_open("UTF-8", from)) {
    if (reinterpret_cast<std::intptr_t>(state_) == -1) {
      throw_system_error(
          (std::string("read ") + from + " text with the C library's iconv").c_str());
    }
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(state_); }

  std::string converted(std::string bytes) {
    const std::string replacement = utf8_of(0xFFFD);
    std::string text(replacement.size() * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t left = bytes.size();
    std::size_t room = text.size();
    while (iconv(state_, &from, &left, &to, &room) == static_cast<std::size_t>(-1)) {
      to += replacement.copy(to, replacement.size());
      room -= replacement.size();
      ++from;
      --left;
    }
    text.resize(text.size() - room);
    return text;
  }

 private:
  iconv_t state_;
};

}  // namespace

std::string from_legacy_text(std::string_view bytes) {
  if (is_utf8(bytes)) return std::string(bytes);
  std::string odd_lines;
  for_each_line(bytes, [&](auto line) { odd_lines += is_utf8(line) ? "" : line; });
  if (looks_like_gbk(odd_lines)) return Converter("GB18030").converted(std::string(bytes));
  // Other lines may be UTF-8, with this one pasted in. GBK is often valid UTF-8 by chance.
  Converter converter("WINDOWS-1252");
  std::string text;
  for_each_line(bytes, [&](auto line) {
    text += is_utf8(line) ? std::string(line) : converter.converted(std::string(line));
  });
  return text;
}

std::string from_legacy_name(std::string_view bytes) {
  // Its accented letters lie below those of Latin-1, and below the usual characters of GBK.
  const bool is_dos = std::ranges::all_of(bytes, [](unsigned char byte) { return byte <= 0xA5; });
  if (!is_dos || is_utf8(bytes)) return from_legacy_text(bytes);
  return Converter("CP850").converted(std::string(bytes));
}

}  // namespace arena
