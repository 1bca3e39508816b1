#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace arena {

// The bytes of each file, by its path within a folder.
using Files = std::map<std::string, std::string>;

// Throws InputError unless the folder is new, or holds only hidden files such as .git.
void require_empty(const std::filesystem::path& folder);

// Writes into a folder that require_empty accepts. On an error, it removes all that it has made.
void write_files(const std::filesystem::path& folder, const Files& files);

}  // namespace arena
