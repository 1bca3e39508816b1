#pragma once

#include "features/server/context.hpp"
#include "features/server/http.hpp"
#include "views/pages/web_files.hpp"

namespace arena::server {

// Those in web/.
std::span<const views::WebFile> web_files();

// The pages, their scripts and styles, and the starter kits, by their paths.
std::map<std::string, Response> fixed_files(const ServerContext& context);

}  // namespace arena::server
