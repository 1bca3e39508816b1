#pragma once

#include <span>
#include <string_view>

namespace arena::views {

struct WebFile {
  std::string_view name;  // without a folder
  std::string_view text;
};

// Those in web/, as they were when the program was built. See cmake/embed.cmake.
std::span<const WebFile> web_files();

}  // namespace arena::views
