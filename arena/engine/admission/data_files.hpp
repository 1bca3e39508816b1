// Chooses the files of a bot's folder that it can read while it plays.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "base/file_tree.hpp"
#include "engine/jail/compile/folder.hpp"

namespace arena::admission {

// Returns false for code, for what compilers and the arena write, and for reports. `start` is the
// file's first 100 bytes or more.
bool may_be_data(const std::filesystem::path& name, std::string_view start);

// Reads the data among the `files` of that folder. Throws Refusal.
Files data_among(const std::filesystem::path& folder, std::span<const compile::ListedFile> files);

}  // namespace arena::admission
