#pragma once

#include <string>
#include <string_view>

namespace arena::store {

// Encodes any text as one word of printable ASCII, without the characters in `reserved`.
std::string percent_encoded(std::string_view text, std::string_view reserved = "");
// Throws InputError.
std::string percent_decoded(std::string_view word);

}  // namespace arena::store
