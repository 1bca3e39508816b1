#include "engine/store/record_words.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/unicode.hpp"

namespace arena::store {
namespace {

constexpr std::size_t longest_piece = 64;
constexpr std::size_t widest_line = 74;
constexpr char continuation = '+';
constexpr std::string_view checksum_word = "checksum";

// Mail quotes with `>`, and a web page has spaces of its own.
bool is_gap(char letter) {
  return letter == '>' || static_cast<unsigned char>(letter) <= ' ' ||
         static_cast<unsigned char>(letter) > '~';
}

void add_word(std::string& words, std::string_view word) {
  if (!words.empty()) words += ' ';
  words += word;
}

}  // namespace

std::string short_hash(std::string_view bytes) { return hex(hash_of_bytes(bytes)).substr(0, 16); }

WordWriter& WordWriter::operator<<(std::string_view word) {
  add_word(words_, word);
  for (std::size_t at = 0; at < word.size(); at += longest_piece) {
    std::string piece(at == 0 ? 0 : 1, continuation);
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

void WordReader::advance() {
  next_.clear();
  for (;;) {
    while (at_ < text_.size() && is_gap(text_[at_])) ++at_;
    if (at_ == text_.size() || (!next_.empty() && text_[at_] != continuation)) return;
    if (next_.empty()) {
      next_at_ = at_;
    } else {
      ++at_;
    }
    while (at_ < text_.size() && !is_gap(text_[at_])) next_ += text_[at_++];
  }
}

std::string WordReader::take() {
  if (next_.empty()) throw InputError("it ends too soon.");
  auto word = next_;
  add_word(words_, word);
  taken_at_ = next_at_;
  advance();
  return word;
}

bool WordReader::take_if(std::string_view word) {
  if (next_ != word) return false;
  take();
  return true;
}

bool WordReader::skip_past(std::string_view word) {
  while (!next_.empty()) {
    words_.clear();
    if (take() == word && !next_.empty() && next_.find_first_not_of("0123456789") == next_.npos) {
      return true;
    }
  }
  return false;
}

void WordReader::take_checksum() {
  const auto checksum = short_hash(words_);
  if (const auto word = take(); word != checksum_word) {
    throw InputError(in_quotes(word) + " is out of place.");
  }
  // What follows is not the record's, even if it starts as a continuation would.
  if (!take().starts_with(checksum)) {
    throw InputError("its checksum does not fit, so it was changed after it was written.");
  }
}

}  // namespace arena::store
