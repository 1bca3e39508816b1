#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace arena {

// Reads a whole file. Throws InputError for a folder, a device, a pipe, or more than `limit` bytes.
// The message leaves out the path.
std::string read_file(const std::filesystem::path& path, std::uint64_t limit);

// Writes all of the bytes, or leaves the file as it was. Throws InputError, without the path.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

// A shared folder remembers a file's size for a while, and reading stops there. After this call it
// has the size that another machine has given the file.
void refresh_size(const std::filesystem::path& path);

// Also returns false if the path cannot be examined.
bool is_folder(const std::filesystem::path& path);

// Returns the extension in lower case, such as ".cpp".
std::string extension_of(const std::filesystem::path& path);

}  // namespace arena
