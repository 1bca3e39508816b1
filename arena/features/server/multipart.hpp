#pragma once

#include <string_view>

#include "base/file_tree.hpp"

namespace arena::server {

// The files of a multipart/form-data body (RFC 7578), whatever their fields are called. Throws
// Denial, also if there is none.
Files files_of_form(const std::string& content_type, std::string_view body);

}  // namespace arena::server
