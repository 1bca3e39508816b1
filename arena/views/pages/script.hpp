#pragma once

#include <string>

#include "views/pages/web_files.hpp"

namespace arena::views {

// A module and all that it imports as one script, because a page that is one file has nowhere to
// import from. Each keeps a scope of its own. Only the forms that eslint.config.js allows are
// known: `import { a, b } from './file.js';`, and `export` before `function`, `class` or `const`.
std::string joined_modules(std::span<const WebFile> files, std::string_view main);

// Throws std::logic_error if there is none of that name.
std::string_view text_of_web_file(std::span<const WebFile> files, std::string_view name);

}  // namespace arena::views
