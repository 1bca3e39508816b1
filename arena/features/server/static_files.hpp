#pragma once

#include "features/server/context.hpp"
#include "features/server/http.hpp"
#include "views/pages/web_files.hpp"

namespace arena::server {

// Returns the files in web/, which the build embeds in the program.
std::span<const views::WebFile> web_files();

// Returns the responses for the pages, their scripts and styles, and the starter kits, by URL path.
std::map<std::string, Response> static_files(const ServerContext& context);

}  // namespace arena::server
