// Names for the entries and the feedback files that are made for students.
#pragma once

#include <set>
#include <string>

namespace arena::classroom {

// Turns the text into a file name that is valid on any operating system.
std::string file_name_for(const std::string& label);

// Returns the first of "name", "name#2", "name#3", ... that is not in `taken`, and adds it there.
// `taken` holds folded names, because some file systems ignore letter case.
std::string take_unique_name(const std::string& name, std::set<std::string>& taken);

}  // namespace arena::classroom
