#pragma once

#include <string>
#include <string_view>

namespace arena {

// A text file as editors save it (UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, with
// any line endings) as UTF-8 with LF. Throws InputError, naming `file` and the line, for the rest.
std::string decode_saved_text(std::string_view bytes, const std::string& file);

// The same for text that must not be refused: what is not Unicode is taken for GBK or Windows-1252.
std::string decode_any_text(std::string_view bytes);

struct Encoding {
  std::size_t unit = 1;  // bytes for an ASCII character
  bool big_endian = false;
};
Encoding encoding_of(std::string_view bytes);

// Whether these first two or more bytes are those of UTF-16 or UTF-32.
inline bool starts_wide_text(std::string_view bytes) { return encoding_of(bytes).unit > 1; }

// "arena.toml:7", for the byte at that offset of the file's text.
std::string origin_at(const std::string& file, std::string_view text, std::size_t offset);

}  // namespace arena
