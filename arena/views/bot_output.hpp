#pragma once

#include <string>

namespace arena::views {

// Shows what a bot or a compiler printed. Each line starts with "| ", so that a reader cannot
// mistake it for a line of the arena's own.
std::string quote_output(const std::string& printed, const std::string& indent);

}  // namespace arena::views
