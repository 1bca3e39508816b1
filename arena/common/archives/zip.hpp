#pragma once

#include "base/file_tree.hpp"

namespace arena::archives {

// Compressing takes some seconds for each 100 MB.
enum class Packing { plain, compressed };

// Returns the bytes of a zip that has these files, with `prefix` before each path. Scripts and
// programs are executable.
std::string zip_of(const std::string& prefix, const Files& files, Packing packing = Packing::plain);

}  // namespace arena::archives
