#include "engine/store/record_words.hpp"

#include <utility>

#include "base/hash.hpp"

namespace arena::store {
namespace {

constexpr std::size_t longest_piece = 64;
constexpr std::size_t widest_line = 74;

}  // namespace

void add_checksum_word(std::string& words, std::string_view word) {
  if (!words.empty()) words += ' ';
  words += word;
}

std::string short_hash(std::string_view bytes) { return hex(hash_of_bytes(bytes)).substr(0, 16); }

WordWriter& WordWriter::operator<<(std::string_view word) {
  add_checksum_word(words_, word);
  for (std::size_t at = 0; at < word.size(); at += longest_piece) {
    std::string piece(at == 0 ? 0 : 1, continuation_mark);
    piece += word.substr(at, longest_piece);
    if (column_ + 1 + piece.size() > widest_line) new_line();
    if (column_ > 0) piece.insert(0, 1, ' ');
    text_ += piece;
    column_ += piece.size();
  }
  return *this;
}

WordWriter& WordWriter::new_line() {
  if (std::exchange(column_, 0) > 0) text_ += '\n';
  return *this;
}

std::string WordWriter::finish() {
  const auto checksum = short_hash(words_);
  (new_line() << checksum_word << checksum).new_line();
  return std::move(text_);
}

}  // namespace arena::store
