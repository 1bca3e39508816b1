#include "base/saved_text.hpp"

#include <fmt/core.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena {
namespace {

// ICU's detector has no working option to leave encodings out, and would take many Western names
// for Czech, and Chinese names for Korean. Of two equally good matches, the earlier here is taken.
constexpr std::array<std::string_view, 8> supported_encodings = {
    "UTF-32LE", "UTF-32BE", "UTF-16LE",     "UTF-16BE",
    "UTF-8",    "GB18030",  "windows-1252", "ISO-8859-1"};

// The confidence, out of 100, that ICU gives to an encoding that is possible but has no evidence.
constexpr int no_evidence = 10;

}  // namespace

DecodedText decode_text(std::string_view bytes) {
  // ICU is only sure of UTF-8 after four characters that are not ASCII. With fewer, it takes some
  // English text for Latin-1.
  const auto sample = std::string(bytes) + "éééé";
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), static_cast<int>(sample.size()), &status);
  int count = 0;
  const auto* matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();

  std::string encoding = "windows-1252";
  int best = no_evidence;
  for (const auto name : supported_encodings) {
    for (const auto* match : std::span(matches, count)) {
      const int confidence = ucsdet_getConfidence(match, &status);
      if (name != ucsdet_getName(match, &status) || confidence <= best) continue;
      best = confidence;
      // Windows-1252 includes Latin-1, and ICU tells them apart by the first 8,000 bytes alone.
      encoding = name == "ISO-8859-1" ? "windows-1252" : name;
    }
  }

  const icu::UnicodeString converted(bytes.data(), static_cast<int>(bytes.size()),
                                     encoding.c_str());
  if (converted.isBogus()) throw std::bad_alloc();
  DecodedText decoded{"", encoding};
  converted.toUTF8String(decoded.text);
  return decoded;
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
