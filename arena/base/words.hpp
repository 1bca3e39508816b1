// Small pieces of the sentences that users read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

std::string_view trimmed(std::string_view text);
// Changes ASCII letters only.
std::string lower_case(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);
// "a, b, c", or with many, "a, b, c and 9 more".
std::string listed(const std::vector<std::string>& parts, std::size_t max_shown = 12);
// "1,000"
std::string grouped(std::int64_t number);
// "1 game", "1,000 games"
std::string counted(std::int64_t number, std::string_view noun);
// Adds quotes if a shell needs them to read the text as one word.
std::string shell_word(std::string_view text);

bool is_digits(std::string_view text);

}  // namespace arena
