// Compares the names of people and groups with the form that they take in a file's name.
#pragma once

#include <string>
#include <vector>

namespace arena::classroom {

// Returns the runs of letters and digits in the name, in lower case and without accents.
std::vector<std::string> words_of_name(const std::string& name);

// Returns those words with nothing between them: "diazlucia" for "Díaz, Lucía".
std::string letters_of(const std::string& name);

// Returns whether `written` consists only of words of the person's name, in any order.
bool is_name_of(const std::string& written, const std::string& person);

// Splits the name at each date, such as 2026-11-30 or "Fall 2026". The dates are left out.
std::vector<std::string> parts_between_dates(const std::string& name);

}  // namespace arena::classroom
