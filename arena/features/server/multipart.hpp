#pragma once

#include <string_view>

#include "base/file_tree.hpp"

namespace arena::server {

// Returns the files in a multipart/form-data body (RFC 7578), whatever their fields are called.
// Throws HttpError if the body is malformed or holds no file.
Files files_of_form(const std::string& content_type, std::string_view body);

}  // namespace arena::server
