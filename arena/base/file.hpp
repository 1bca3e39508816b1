#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace arena {

// The whole of an ordinary file. Throws InputError, with a reason that leaves out the path, for a
// folder, a device, a pipe, or more than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::uint64_t limit);

// Afterwards the file has all of these bytes, or is as it was. Throws InputError, with a reason
// that leaves out the path.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

// False too if it cannot be looked at.
bool is_folder(const std::filesystem::path& path);

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace arena
