#pragma once

#include <toml++/toml.h>

#include <filesystem>

namespace arena::runner {

// Parses a TOML file however an editor has saved it, within limits of size and nesting. Throws
// InputError with the file and line.
toml::table read_toml_file(const std::filesystem::path& path);

}  // namespace arena::runner
