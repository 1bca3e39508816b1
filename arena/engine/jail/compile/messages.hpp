// From what a compiler prints to what an author needs to read.
#pragma once

#include <string>
#include <string_view>

namespace arena::compile {

// These give a few short, printable lines. If no error is recognised, the first gives the start of
// all that was said.
std::string first_errors(std::string_view messages);
std::string first_warnings(std::string_view messages);

// Without the lines that are about a place in a source, or show one.
std::string without_quotations(std::string_view messages);

}  // namespace arena::compile
