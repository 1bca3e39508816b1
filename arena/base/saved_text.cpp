#include "base/saved_text.hpp"

#include <fmt/core.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena {
namespace {

// Out of 100. ICU gives this much confidence to UTF-16 for any text with one stray zero byte.
constexpr int no_evidence = 20;

// Chinese and Western text look the same to ICU's detector when they are short, or mostly code.
// A Chinese character is two high bytes. Accented letters are few, and stand next to ASCII letters.
bool looks_chinese(std::string_view line) {
  const auto at = [&](std::size_t index) {
    return index < line.size() ? static_cast<unsigned char>(line[index]) : 0;
  };
  for (std::size_t begin = 0, end = 0; begin < line.size(); begin = ++end) {
    while (at(end) >= 0xA1) ++end;
    const bool is_in_word = std::isalpha(at(begin - 1)) != 0 || std::isalpha(at(end)) != 0;
    if (end - begin >= 4 || (end - begin == 2 && !is_in_word)) return true;
  }
  return false;
}

std::string converted(std::string_view bytes, const std::string& encoding) {
  const icu::UnicodeString text(bytes.data(), static_cast<int>(bytes.size()), encoding.c_str());
  if (text.isBogus()) throw std::bad_alloc();
  std::string result;
  return text.toUTF8String(result);
}

// Lines that are valid UTF-8 stay as they are, because people paste between files.
DecodedText decode_code_page(std::string_view bytes, const char* western) {
  DecodedText decoded{"", western};
  for (auto rest = bytes; !rest.empty();) {
    const auto line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    rest.remove_prefix(line.size());
    const bool is_utf8 = valid_utf8_length(line) == line.size();
    if (!is_utf8 && looks_chinese(line)) return {converted(bytes, "GB18030"), "GB18030"};
    decoded.text += is_utf8 ? std::string(line) : converted(line, western);
  }
  return decoded;
}

DecodedText decode(std::string_view bytes, const char* western) {
  // ICU is only sure of UTF-8 after four characters that are not ASCII. With zero bytes in the
  // text, it would then be just as sure of UTF-8 as of UTF-16.
  const auto sample = std::string(bytes) + (bytes.find('\0') == bytes.npos ? "éééé" : "");
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), static_cast<int>(sample.size()), &status);
  const auto* match = ucsdet_detect(detector.getAlias(), &status);
  if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();

  const std::string encoding = match == nullptr ? "" : ucsdet_getName(match, &status);
  if (!encoding.starts_with("UTF-") || ucsdet_getConfidence(match, &status) <= no_evidence)
    return decode_code_page(bytes, western);
  return {converted(bytes, encoding), encoding};
}

}  // namespace

DecodedText decode_text(std::string_view bytes) { return decode(bytes, "windows-1252"); }

std::string decode_file_name(std::string_view bytes) {
  // Windows writes a zip's names in code page 850, whose letters lie below those of Latin-1.
  const bool is_dos = std::ranges::all_of(bytes, [](unsigned char byte) { return byte <= 0xA5; });
  return decode(bytes, is_dos ? "IBM850" : "windows-1252").text;
}

std::string encode_text(std::string_view text, const std::string& encoding) {
  const auto source = icu::UnicodeString::fromUTF8(text);
  std::string bytes(source.extract(0, source.length(), nullptr, 0, encoding.c_str()), '\0');
  source.extract(0, source.length(), bytes.data(), static_cast<unsigned>(bytes.size()),
                 encoding.c_str());
  return bytes;
}

std::string plain_text(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) != "\r\n") result += text[at] == '\r' ? '\n' : text[at];
  }
  return result;
}

std::string decode_saved_text(std::string_view bytes, const std::string& file) {
  const auto decoded = decode_text(bytes);
  auto text = plain_text(decoded.is_wide() ? decoded.text : bytes);
  const auto damage = decoded.is_wide() ? text.find("\uFFFD") : valid_utf8_length(text);
  if (const auto at = std::min(damage, text.find('\0')); at < text.size()) {
    throw InputError(origin_at(file, text, at),
                     "this is not UTF-8 or UTF-16 text. Save the file as UTF-8.");
  }
  return text;
}

std::string origin_at(const std::string& file, std::string_view text, std::size_t offset) {
  return fmt::format("{}:{}", file, 1 + std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace arena
