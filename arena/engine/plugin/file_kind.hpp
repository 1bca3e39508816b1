#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace arena::plugin {

// What a file is and what to do about it, unless it looks like a whole shared library for this
// machine. Runs none of it, and is safe on any bytes.
std::optional<std::string> why_not_a_library(std::string_view bytes);

// By the extension: a library for any system, or a source file.
bool is_library_name(const std::filesystem::path& path);
bool is_source_name(const std::filesystem::path& path);

}  // namespace arena::plugin
