#pragma once

#include <string>
#include <string_view>

namespace arena::store {

// One word of ASCII, whatever the text holds, and without the letters in `reserved`.
std::string percent_encoded(std::string_view text, std::string_view reserved = "");
// Throws InputError.
std::string percent_decoded(std::string_view word);

}  // namespace arena::store
