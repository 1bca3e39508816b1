#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

// Returns the known word that the user most likely meant to type, if any is close.
std::optional<std::string> nearest_spelling(std::string_view typed,
                                            const std::vector<std::string>& known);

// `unknown game "rsp". Did you mean "rps"? Choose from: ...`
std::string unknown_word(std::string_view noun, std::string_view typed,
                         const std::vector<std::string>& known);

}  // namespace arena
