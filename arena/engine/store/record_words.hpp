// The words of a record. Lines mean nothing in it, so that mail may wrap and quote them.
#pragma once

#include <string>
#include <string_view>

namespace arena::store {

// Writes lines that are short enough for mail, and ends them with a checksum.
class WordWriter {
 public:
  // A word is printable ASCII without `>`, and does not start with `+`.
  WordWriter& operator<<(std::string_view word);
  WordWriter& operator<<(std::int64_t number) { return *this << std::to_string(number); }
  WordWriter& new_line();
  std::string finish();

 private:
  std::string text_;
  std::size_t column_ = 0;
  std::string words_;  // as the checksum takes them
};

class WordReader {
 public:
  explicit WordReader(std::string_view text) : text_(text) { advance(); }

  // These two throw InputError at the end of the text.
  std::string take();
  // Whether that word was next. It is then taken.
  bool take_if(std::string_view word);
  // Passes over all up to and with the next `word` that has a number after it. The checksum starts
  // there.
  bool skip_past(std::string_view word);
  // Throws InputError unless the checksum of the words so far is next.
  void take_checksum();

  // Of the last word that was taken.
  std::size_t offset() const { return taken_at_; }

 private:
  void advance();

  std::string_view text_;
  std::size_t at_ = 0;
  std::string next_;  // empty at the end of the text
  std::size_t next_at_ = 0;
  std::size_t taken_at_ = 0;
  std::string words_;
};

// The first 16 hexadecimal digits of a BLAKE2b-256 hash.
std::string short_hash(std::string_view bytes);

}  // namespace arena::store
