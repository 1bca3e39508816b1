// A worker that reads a bot's debug information, without running the bot. This needs a jail too,
// because the file is untrusted and its format is complex.
#pragma once

#include <string>

#include "engine/jail/lines/find_lines.hpp"

namespace arena::jail {

using LineFinder = decltype(&arena_find_lines);

LineFinder load_line_finder(const std::string& path);

// Receives a trace from the host, and answers with its source lines.
[[noreturn]] void serve_lines(LineFinder find_lines);

}  // namespace arena::jail
