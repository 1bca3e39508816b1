#pragma once

#include "base/file_tree.hpp"

namespace arena::server {

// Not compressed, and with all files inside `folder`.
std::string zip_of(const std::string& folder, const Files& files);

}  // namespace arena::server
