// A worker that runs no bot, but reads a bot's debug information. That needs a jail too: the file
// is a stranger's, and its format is a large one.
#pragma once

#include <string>

#include "engine/jail/lines/find_lines.hpp"

namespace arena::jail {

using LineFinder = decltype(&arena_find_lines);

LineFinder load_line_finder(const std::string& path);

// Takes a trace from the host, and answers with its lines.
[[noreturn]] void serve_lines(LineFinder find_lines);

}  // namespace arena::jail
