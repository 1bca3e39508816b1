// Cells of a CSV file that is safe to open in a spreadsheet.
#pragma once

#include <string>
#include <string_view>

namespace arena::views {

// Adds quotes where CSV needs them, and puts a ' before text that could run as a formula.
std::string csv_text(std::string_view text);

// Like csv_text, but also puts a ' before a name that could be read as a number or a date.
std::string csv_name(std::string_view name);

}  // namespace arena::views
