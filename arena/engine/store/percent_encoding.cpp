#include "engine/store/percent_encoding.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/error.hpp"

namespace arena::store {

std::string percent_encoded(std::string_view text, std::string_view reserved) {
  std::string word;
  for (const unsigned char byte : text) {
    const bool is_plain = byte > ' ' && byte < 0x7F && byte != '%' &&
                          reserved.find(static_cast<char>(byte)) == reserved.npos;
    word += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return word;
}

std::string percent_decoded(std::string_view word) {
  std::string text;
  for (std::size_t at = 0; at < word.size(); ++at) {
    auto byte = static_cast<unsigned char>(word[at]);
    if (byte == '%') {
      const auto digits = word.substr(at + 1, 2);
      if (digits.size() != 2 ||
          std::from_chars(digits.begin(), digits.end(), byte, 16).ptr != digits.end()) {
        throw InputError("a % needs two hexadecimal digits.");
      }
      at += 2;
    }
    text += static_cast<char>(byte);
  }
  return text;
}

}  // namespace arena::store
