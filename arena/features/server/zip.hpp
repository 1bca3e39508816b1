#pragma once

#include "base/file_tree.hpp"

namespace arena::server {

// Returns the bytes of an uncompressed zip that has all the files inside `folder`.
std::string zip_of(const std::string& folder, const Files& files);

}  // namespace arena::server
