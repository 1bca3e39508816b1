// The words of a record. Lines mean nothing in it, so that mail may wrap and quote them.
#pragma once

#include <string>
#include <string_view>

namespace arena::store {

// A long word is cut into pieces, and each piece but the first starts with this.
constexpr char continuation_mark = '+';
constexpr std::string_view checksum_word = "checksum";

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

// Adds a word to the text that the checksum is made of.
void add_checksum_word(std::string& words, std::string_view word);

// The first 16 hexadecimal digits of a BLAKE2b-256 hash.
std::string short_hash(std::string_view bytes);

}  // namespace arena::store
