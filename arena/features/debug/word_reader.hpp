#pragma once

#include <string>
#include <string_view>

namespace arena::debug {

// Reads the words that store::WordWriter wrote, even after mail has wrapped or quoted them.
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

}  // namespace arena::debug
