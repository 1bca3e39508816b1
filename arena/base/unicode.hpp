#pragma once

#include <string>
#include <string_view>

namespace arena {

// Returns valid UTF-8 in composed form (NFC), so that a name is the same from any file system.
// A byte that is not UTF-8 becomes an escape such as \xE9.
std::string normalised(std::string_view bytes);

// Returns trimmed text for comparing names. It ignores letter case and the width of letters.
std::string folded(std::string_view bytes);

// Makes text safe for one line of a terminal, by escaping control and text-direction characters.
std::string printable(std::string_view bytes);

// Makes each line printable, and puts `line_break` between the lines.
std::string printable_lines(std::string_view bytes, std::string_view line_break);

// Prepares a user's text for a message: makes it printable, shortens it and adds quotes.
std::string in_quotes(std::string_view bytes);

// Returns the number of columns that printable text takes on a terminal.
int display_width(std::string_view text);

// Shortens printable text to at most `width` columns. Text that was cut ends in "…".
std::string cut_to_width(std::string_view text, int width);

// Returns the length of the longest prefix of `bytes` that is valid UTF-8.
std::size_t valid_utf8_length(std::string_view bytes);

std::string utf8_of(char32_t code_point);

}  // namespace arena
