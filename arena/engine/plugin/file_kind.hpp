#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace arena::plugin {

// Returns nothing for a complete shared library for this machine. For any other file, returns a
// message that says what the file is and what to do. It is safe on any bytes.
std::optional<std::string> why_not_a_library(std::string_view bytes);

// For a library that an arena has stored, and that may have been moved to another processor since.
// Returns nothing if it has not. Otherwise returns a message that lacks its subject: "was compiled
// for ARM64...".
std::optional<std::string> why_for_another_machine(std::string_view library);

// These three look only at the extension. Libraries for Windows and macOS count too.
bool is_library_name(const std::filesystem::path& path);
bool is_source_name(const std::filesystem::path& path);
bool is_python_name(const std::filesystem::path& path);

}  // namespace arena::plugin
