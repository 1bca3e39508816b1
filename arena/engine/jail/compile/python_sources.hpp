// Selects the files of a Python bot. This reads their text, and needs no Python.
#pragma once

#include "base/file_tree.hpp"
#include "engine/jail/compile/sources.hpp"

namespace arena::compile {

// Returns true if the code has a function or a method `choose`.
bool defines_choose(std::string_view code);
// Returns true for the name bot.py, in any folder.
bool is_usual_main_file(const std::filesystem::path& file);
// Returns the names of the files that could be the main one: any bot.py, or else those that define
// `choose`, or else the only file.
std::vector<std::string> main_file_candidates(const Files& code);

// The one unit is the main file. The files are that, and those that it may import. Throws Refusal.
Sources python_sources_of(const std::filesystem::path& folder, const std::vector<ListedFile>& files,
                          bool is_one_file);

// Returns the code without comments, empty lines, and spaces at the ends of lines.
std::string normalised_python(std::string_view code);

}  // namespace arena::compile
