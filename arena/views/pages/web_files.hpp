#pragma once

#include <span>
#include <string_view>

namespace arena::views {

struct WebFile {
  std::string_view name;  // without a folder
  std::string_view text;
};

// The build generates these functions. See cmake/embed.cmake.

// Returns the files in web/.
std::span<const WebFile> web_files();
// Returns one file: web/report.js, joined by esbuild with all the modules that it imports.
std::span<const WebFile> report_bundle();
// The same for web/own_games.js.
std::span<const WebFile> own_games_bundle();

}  // namespace arena::views
