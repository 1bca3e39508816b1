// Shortens a compiler's output to what an author needs to read.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace arena::compile {

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts);

// These return a few short, printable lines. If `first_errors` recognises no error, it returns the
// start of the output.
std::string first_errors(std::string_view messages);
std::string first_warnings(std::string_view messages);

// Removes the lines that quote a source or refer to a line in one.
std::string without_source_lines(std::string_view messages);

}  // namespace arena::compile
