#pragma once

#include <string_view>

#include "starter/files.hpp"

namespace arena::serve {

// The files of a multipart/form-data body (RFC 7578), whatever their fields are called. Throws
// Denial, also if there is none.
starter::Files files_of_form(const std::string& content_type, std::string_view body);

}  // namespace arena::serve
