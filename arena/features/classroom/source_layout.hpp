// Lays out a class's sources for JPlag and MOSS. Both compare one language at a time, take each
// folder for one student, and leave out what a starter has.
#pragma once

#include <vector>

#include "base/file_tree.hpp"

namespace arena::classroom {

struct SourceLayout {
  Files files;                              // LANGUAGE/ENTRY/FILE, and starter/LANGUAGE/FILE
  std::vector<std::string> without_source;  // entries
  std::vector<std::string> jplag_commands;
  std::vector<std::string> moss_commands;
};

// `into` is the folder that the commands name. Throws InputError.
SourceLayout lay_out_sources(const std::filesystem::path& entries,
                             const std::vector<std::string>& names, const Files& starters,
                             const std::filesystem::path& into);

}  // namespace arena::classroom
