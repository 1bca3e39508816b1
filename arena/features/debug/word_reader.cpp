#include "features/debug/word_reader.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "engine/store/seat_record.hpp"

namespace arena::debug {
namespace {

// Mail quotes with `>`, and a web page has spaces of its own.
bool is_gap(char letter) {
  return letter == '>' || static_cast<unsigned char>(letter) <= ' ' ||
         static_cast<unsigned char>(letter) > '~';
}

}  // namespace

void WordReader::advance() {
  next_.clear();
  for (;;) {
    while (at_ < text_.size() && is_gap(text_[at_])) ++at_;
    if (at_ == text_.size() || (!next_.empty() && text_[at_] != store::continuation_mark)) return;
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
  store::add_checksum_word(words_, word);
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
  const auto checksum = store::short_hash(words_);
  if (const auto word = take(); word != store::checksum_word) {
    throw InputError(in_quotes(word) + " is out of place.");
  }
  // What follows is not the record's, even if it starts as a continuation would.
  if (!take().starts_with(checksum)) {
    throw InputError("its checksum does not fit, so it was changed after it was written.");
  }
}

}  // namespace arena::debug
