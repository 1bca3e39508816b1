#pragma once

#include "report/web_files.hpp"
#include "serve/grounds.hpp"
#include "serve/http.hpp"

namespace arena::serve {

// Those in web/.
std::span<const report::WebFile> web_files();

// The pages, their scripts and styles, and the starter kits, by their paths.
std::map<std::string, Response> fixed_files(const Grounds& grounds);

}  // namespace arena::serve
