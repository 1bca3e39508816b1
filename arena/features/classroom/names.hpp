// Compares the names of people and groups with what course systems make of them in a file's name.
#pragma once

#include <string>
#include <vector>

namespace arena::classroom {

// Its runs of letters and digits, in lower case and without accents.
std::vector<std::string> words_of_name(const std::string& name);

// Those words with nothing between them: "diazlucia" for "Díaz, Lucía".
std::string letters_of(const std::string& name);

// Whether `written` is made of words of the person's name alone, in any order.
bool is_name_of(const std::string& written, const std::string& person);

// What stands before, between and after the dates in a name, such as 2026-11-30 or "Fall 2026".
std::vector<std::string> parts_between_dates(const std::string& name);

}  // namespace arena::classroom
