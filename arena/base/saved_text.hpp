// Turns the bytes of a text file into UTF-8, and back. ICU does the work.
#pragma once

#include <string>
#include <string_view>

namespace arena {

struct DecodedText {
  std::string text;      // in UTF-8, with the file's own byte-order mark and line endings
  std::string encoding;  // ICU's name for it

  // Returns true for UTF-16 and UTF-32, in which an ASCII character takes several bytes.
  bool is_wide() const { return encoding.starts_with("UTF-16") || encoding.starts_with("UTF-32"); }
};

// Reads UTF-8, UTF-16, UTF-32, GBK and Windows-1252. Valid UTF-8 is never changed, and a damaged
// character becomes U+FFFD.
DecodedText decode_text(std::string_view bytes);

// The same for a name in an archive, which may also be in code page 850.
std::string decode_file_name(std::string_view bytes);

// The reverse of decode_text.
std::string encode_text(std::string_view text, const std::string& encoding);

// Returns the text without a byte-order mark, and with LF for each CRLF or CR.
std::string plain_text(std::string_view text);

// Returns the plain text of a file that must be in Unicode, because a wrong guess at its code page
// would change its meaning. For any other file it throws InputError with `file` and the line.
std::string decode_saved_text(std::string_view bytes, const std::string& file);

// Returns the file and line of the byte at `offset`, such as "arena.toml:7".
std::string origin_at(const std::string& file, std::string_view text, std::size_t offset);

}  // namespace arena
