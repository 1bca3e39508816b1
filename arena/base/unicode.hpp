#pragma once

#include <string>
#include <string_view>

namespace arena {

// Valid UTF-8 in composed form (NFC), so that a name is the same from any file system. A byte that
// is not UTF-8 becomes \xE9.
std::string normalised(std::string_view bytes);

// The same for any letter case, and for the full-width letters that input methods type. Trimmed.
std::string folded(std::string_view bytes);

// Safe for one line of a terminal: control characters and changes of direction become escapes.
std::string printable(std::string_view bytes);

// Each line made printable, with `line_break` between them.
std::string printable_lines(std::string_view bytes, std::string_view line_break);

// A user's text inside a message: printable, in quotes, and cut short if it is long.
std::string in_quotes(std::string_view bytes);

// The columns that printable text takes on a terminal.
int display_width(std::string_view text);

// Printable text in at most `width` columns, ending in … if it was cut.
std::string cut_to_width(std::string_view text, int width);

// The length of the longest start of `bytes` that is valid UTF-8.
std::size_t valid_utf8_length(std::string_view bytes);

std::string utf8_of(char32_t code_point);

}  // namespace arena
