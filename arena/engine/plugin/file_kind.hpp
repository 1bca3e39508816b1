#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace arena::plugin {

// Returns nothing for a complete shared library for this machine. For any other file, returns a
// message that says what the file is and what to do. It is safe on any bytes.
std::optional<std::string> why_not_a_library(std::string_view bytes);

// These two look only at the extension. Libraries for Windows and macOS count too.
bool is_library_name(const std::filesystem::path& path);
bool is_source_name(const std::filesystem::path& path);

}  // namespace arena::plugin
