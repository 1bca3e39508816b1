#pragma once

#include "starter/files.hpp"

namespace arena::serve {

// Not compressed, and with all files inside `folder`.
std::string zip_of(const std::string& folder, const starter::Files& files);

}  // namespace arena::serve
