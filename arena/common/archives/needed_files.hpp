// Says from a folder's listing which of its files `find_bot` needs, so that the others, such as a
// large build folder, do not have to be sent.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

namespace arena::archives {

// The size of each file, by its path.
using Listing = std::map<std::filesystem::path, std::uint64_t>;

Listing needed_files(const Listing& listing);

}  // namespace arena::archives
